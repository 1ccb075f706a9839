import { create } from 'zustand';
import { showPage } from '../app/preferences';

export const STEP_NAMES = ['Library', 'Driver', 'Brick', 'Robot', 'Hosts'] as const;
export type StepName = (typeof STEP_NAMES)[number];

interface Setup {
  step: StepName;
  /** What the person has seen work since the app opened. */
  hasTurnedMotor: boolean;
  hasHost: boolean;
}

export const useSetup = create<Setup>(() => ({ step: 'Library', hasTurnedMotor: false, hasHost: false }));

export function showStep(step: StepName): void {
  useSetup.setState({ step });
  showPage('Setup');
}
