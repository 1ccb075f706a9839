import type { AddOn } from './add-on';

/** The person's choices in the panel, in the home folder. */
export const NX_SETTINGS_FILE = 'siemens-nx.json';

export interface SiemensNxView {
  /** Rises whenever the part that the panel shows may have changed. */
  revision: number;
}

export const siemensNx: AddOn = {
  label: 'Siemens NX',
  instructions: [
    'The nx_ tools model solid parts, in Siemens NX or in a built-in modeller: nx_status says which.',
    'Create or open a part, create a sketch, draw closed outlines, finish it and extrude. Check the volume and bounds.',
    'Paths are relative to the workspace. After nx_undo, list the objects again, since their ids are stale.',
    'Repeat a failed nx_ call unchanged only if its error says retryable: true.',
  ].join(' '),
  describeChannel: () => undefined,
};
