import { create } from 'zustand';
import { showPage } from '../app/preferences';

export const STEP_NAMES = ['Library', 'Driver', 'Brick', 'Robot', 'Hosts'] as const;
export type StepName = (typeof STEP_NAMES)[number];

interface Setup {
  step: StepName;
  /** The address of the brick whose motor the person last saw turn. */
  testedBrick?: string;
  hasHost: boolean;
}

export const useSetup = create<Setup>(() => ({ step: 'Library', hasHost: false }));

export function showStep(step: StepName): void {
  useSetup.setState({ step });
  showPage('Setup');
}
