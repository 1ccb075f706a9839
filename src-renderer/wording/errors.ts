// Errors are written for a model, and name tools and variables. The person reads these words, which say what to click.
import { deviceOf, isToolName, type DeviceName } from '#shared/catalog';
import { parseConnection } from '#shared/devices/nxt/connection';
import type { ERROR_CODES, ErrorData } from '#shared/errors';
import type { LiveState } from '#shared/live-state';
import { formatBytes } from '../app/format';
import { explainArguments } from './arguments';

/** What the window knows of a failure besides its code. */
export interface About {
  /** Without one, it is the device of the tool. */
  device?: DeviceName;
  tool?: string;
  args?: object;
  /** Only for a failure of this moment. */
  state?: LiveState;
}

type Wording = string | ((about: About & { message: string }) => string);

/** For messages that are for anyone, and name a cause that the window cannot know, such as a path. */
const AS_WRITTEN: Wording = ({ message }) => message;

const NOT_RESPONDING = 'Switch it off and on again, and check its connection.';
const nounOf = ({ device }: About): string =>
  device === 'microbit' ? 'micro:bit' : device === 'ev3' ? 'EV3' : device === 'networktables' ? 'robot' : 'brick';

const brickNotFound: Wording = ({ device, state, message }) => {
  if (device === 'ev3') return message;
  const connection = state && parseConnection(state.nxt.connection);
  switch (connection?.kind) {
    case 'usb':
      return 'No NXT answers on USB. Switch it on and check the cable.';
    case 'sim':
      return 'The simulated brick is unplugged. Press "Plug the simulator in" on the Dashboard.';
    case 'tcp':
      return `No brick answers at ${connection.host}:${connection.port}. Start the bridge or emulator there, or pick another brick at the top.`;
    case 'serial':
      return message;
    case undefined:
      return `No brick answered. ${NOT_RESPONDING}`;
  }
};

const accessDenied: Wording = ({ device, tool, state, message }) => {
  if (tool === 'start_program' || tool === 'ev3_start_program')
    return 'A program on the brick would ignore the power cap. To start one, set Power cap to 100 under Settings.';
  if (tool === 'ev3_connect') return 'The EV3 refused the login. Check the user and the password.';
  if (tool === 'upload_file' || tool === 'delete_file')
    return 'That is the name of the guard, which the app looks after. Its switch is under Settings.';
  const isOpeningUsb = device === 'nxt' && state?.nxt.connection.startsWith('usb') && state.nxt.status.kind !== 'live';
  return isOpeningUsb ? 'This user may not open the brick. Setup finds out why, and shows the steps.' : message;
};

const sensorError: Wording = ({ device, state, message }) => {
  if (device === 'ev3') return message;
  const status = state?.nxt.status;
  if (status?.kind === 'live' && status.brick.program)
    return 'The sensor gives no reading, and the program on the brick may be using its port. Stop that on the Brick page.';
  return state && parseConnection(state.nxt.connection)?.kind === 'sim'
    ? 'The simulated robot has no sensor that answers this on that port. Pick the type again.'
    : 'The sensor gives no reading. Check its cable and its port, and that the right type is picked.';
};

const noReference: Wording = ({ tool = '' }) => {
  if (tool === 'read_sensor_relative') return 'That sensor has no zero yet. Press Zero on its card.';
  return tool.endsWith('drive_to')
    ? 'The pose has a new origin, so the robot stayed where it is. Choose the point again.'
    : 'That joint has not been homed. Press Home on its card.';
};

/** A new code does not compile without an entry here. */
const WORDING: Record<keyof typeof ERROR_CODES, Wording> = {
  INVALID_ARGUMENT: ({ tool, args, message }) => explainArguments(tool, args) ?? message,
  UNKNOWN_TOOL: 'Another version of this app has the robots. Quit the app and every host, and start them again.',
  BRICK_NOT_FOUND: brickNotFound,
  SEVERAL_BRICKS: ({ device }) =>
    device === 'ev3'
      ? 'Several EV3s are on USB. Disconnect, and pick one.'
      : 'Several bricks are on USB. Pick one in the list at the top.',
  BRICK_CHANGED: ({ device, message }) =>
    device === 'ev3' ? message : 'Another brick answers there now. Pick it in the list at the top.',
  BRICK_IN_USE: ({ device, message }) =>
    device === 'ev3' ? message : 'Another program has the brick open, such as NXT-G or BricxCC. Close that program.',
  ACCESS_DENIED: accessDenied,
  WRONG_DRIVER: AS_WRITTEN,
  FIRMWARE_UPDATE_MODE: AS_WRITTEN,
  OTHER_FIRMWARE: AS_WRITTEN,
  LIBRARY_UNAVAILABLE: AS_WRITTEN,
  DISCONNECTED: (about) =>
    about.device === 'ev3'
      ? 'The link to the EV3 broke. The brick ends a move by itself.'
      : `The link to the ${nounOf(about)} broke, so the last command may or may not have run. Check its power and its connection.`,
  REPLY_LOST: (about) =>
    `The ${nounOf(about)} did not answer, so that may or may not have worked. Look at it before you try again.`,
  LINK_TOO_SLOW: AS_WRITTEN,
  WARNING_SHOWN: AS_WRITTEN,
  BRICK_ERROR: AS_WRITTEN,
  PORT_BUSY: ({ device, tool, message }) =>
    device === 'ev3' && tool?.endsWith('_file')
      ? message
      : device === 'microbit'
        ? 'That pin is in use. Press "Switch off" beside it, or "Silence" for a tune.'
        : 'A host or a behavior is using that port. Wait for it, or press STOP.',
  PROGRAM_RUNNING: ({ device }) =>
    `A program runs on the brick, and has its ports. Press "Stop the program" ${device === 'ev3' ? 'under Files, or close the app that is open on the brick' : 'on the Brick page'}.`,
  NO_PROGRAM: 'No program is running. Start one from the list of files on the Brick page.',
  PROGRAM_NOT_STARTED: AS_WRITTEN,
  STOP_LATCHED: 'STOP is pressed. When the robot may move again, press Release.',
  READ_ONLY: 'Hosts are read-only. To change that, use the switch under Settings.',
  STOP_UNCONFIRMED: AS_WRITTEN,
  SENSOR_ERROR: sensorError,
  MOTOR_NOT_FOUND: AS_WRITTEN,
  HOST_KEY_CHANGED:
    'Its host key has changed, so it may be another computer, and no password was sent. If you changed the brick or its SD card, log in and press "Trust the new key".',
  NO_REFERENCE: noReference,
  FILE_NOT_FOUND: 'That file is no longer there. Press the round arrows above the list to read it again.',
  FILE_EXISTS: 'That name is taken. Choose another, or delete the one that has it.',
  FILE_BUSY: 'The brick is using that file. Press "Stop the program" or "Silence", and try again.',
  NO_SPACE: ({ device, state, message }) => {
    if (device === 'ev3') return message;
    const free = state?.nxt.status.kind === 'live' && formatBytes(state.nxt.status.brick.info.free_flash_bytes);
    return `The file does not fit${free ? ` in the ${free} of flash that is free` : ''}. Delete another file first.`;
  },
  BOARD_NOT_FOUND:
    'The micro:bit cannot be reached. Plug it in with a USB cable that carries data, or pick its port above.',
  SEVERAL_BOARDS: 'Several micro:bits are plugged in. Pick one in the list of ports.',
  BOARD_IN_USE: AS_WRITTEN,
  BOARD_BUSY: AS_WRITTEN,
  BOARD_PROGRAM_NEEDED: 'The program on the micro:bit cannot do that. Install ours, under Devices.',
  BOARD_ERROR: AS_WRITTEN,
  JOB_NOT_FOUND: 'That log or run is no longer kept.',
  BEHAVIOR_NOT_FOUND: 'That behavior is no longer in the folder. Pick another from the list.',
  BEHAVIOR_CHANGED: 'That file has just been changed outside the editor, so it was left as it is. Look at it first.',
  INVALID_BEHAVIOR: AS_WRITTEN,
  BEHAVIOR_RUNNING: 'Another behavior is running on this brick. Wait for it, or press "Stop run".',
  BEHAVIOR_FAILED: 'The behavior ended with an error, and its motors were stopped.',
  WORLD_NOT_FOUND: 'That world is no longer there. Pick another from the list.',
  INVALID_WORLD: AS_WRITTEN,
  WORLD_CHANGED: 'That world has just been changed outside the editor, so it was left as it is.',
  LIMIT_REACHED: ({ device, message }) =>
    device === 'nxt' || device === 'logs'
      ? 'Too much is under way at once. Wait for a log or a move to end, and try again.'
      : message,
  SOFT_LIMIT: 'That lies past a limit of the joint, so nothing moved. Its limits are in the robot profile.',
  NOT_SIMULATED: 'Only the simulator can do that. Pick it first.',
  CANCELLED: 'It was cancelled.',
  HUB_UNAVAILABLE: AS_WRITTEN,
  STORAGE_ERROR: AS_WRITTEN,
  INTERNAL_ERROR: AS_WRITTEN,
};

/** A failure halfway through these goes on to say what became of the person's files. */
function tellsOfFiles(code: string, { tool, args }: About): boolean {
  const isReplacing = tool === 'upload_file' && args !== undefined && 'overwrite' in args && args.overwrite === true;
  return (
    tool === 'microbit_install' ||
    tool === 'ev3_upload_file' ||
    (isReplacing && (code === 'DISCONNECTED' || code === 'REPLY_LOST'))
  );
}

/** The NX tools' own codes, and those of a newer hub, are shown as written. */
export function explainError({ code, message }: { code: string } & Pick<ErrorData, 'message'>, about: About): string {
  const wording =
    Object.hasOwn(WORDING, code) && !tellsOfFiles(code, about) ? WORDING[code as keyof typeof WORDING] : AS_WRITTEN;
  if (typeof wording === 'string') return wording;
  const { tool = '' } = about;
  return wording({ ...about, device: about.device ?? (isToolName(tool) ? deviceOf(tool) : undefined), message });
}

/** For results that hold an error as `formatError` wrote it, perhaps after the name of what failed. */
export function explainFormatted(text: string, about: About): string {
  const [, before = '', code = '', message = ''] = /^(.*?)\b([A-Z_]{6,}): (.*)$/s.exec(text) ?? [];
  return Object.hasOwn(WORDING, code) ? before + explainError({ code, message }, about) : text;
}
