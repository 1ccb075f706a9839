import { ev3 } from './ev3/manifest';
import { microbit } from './microbit/manifest';
import { networktables } from './networktables/manifest';
import { nxt } from './nxt/manifest';
import { siemensNx } from './siemens-nx/manifest';

/** Every device, by the name of its folders and its toolset. The rest of a device is found by that name. */
export const DEVICES = { nxt, ev3, microbit, networktables, 'siemens-nx': siemensNx };

/** It has the window's dashboard, runs the behaviors, and is what a host gets that names no toolset. */
export const MAIN_DEVICE = 'nxt';
