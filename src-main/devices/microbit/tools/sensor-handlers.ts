import { toImage } from '#shared/devices/microbit/board';
import { invalidArgument, RobotError } from '#shared/errors';
import { ACCELERATION, BUTTONS, CALIBRATE, COMPASS, LIGHT, PIXELS } from '../link/commands';
import { numbersOf } from '../readings';
import { send, type Handlers } from './context';

export const sensorHandlers: Handlers<
  | `microbit_read_${'accelerometer' | 'light' | 'compass' | 'buttons' | 'display'}`
  | 'microbit_calibrate_compass'
  | 'microbit_simulate'
> = {
  async microbit_read_accelerometer(_, context) {
    const reply = await send(context, ACCELERATION);
    const [x, y, z] = numbersOf(reply);
    return { x, y, z, timestamp: reply.timestamp };
  },

  async microbit_read_light(_, context) {
    const reply = await send(context, LIGHT);
    return { light_level: numbersOf(reply)[0], timestamp: reply.timestamp };
  },

  async microbit_read_compass(_, context) {
    const reply = await send(context, COMPASS);
    const [field_microtesla, heading] = numbersOf(reply);
    const reading = { heading_degrees: heading, field_microtesla, timestamp: reply.timestamp };
    if (!Number.isNaN(heading)) return reading;
    return { ...reading, heading_degrees: null, note: 'For a heading, call microbit_calibrate_compass first.' };
  },

  async microbit_calibrate_compass(_, context) {
    const { call } = context;
    await (await context.board()).outputs.stopAll(`${call.client.name} began calibrating the compass.`, call.order);
    call.describeProgress(() => 'Tilt the board until all its LEDs are lit');
    await send(context, CALIBRATE);
    return { ok: true };
  },

  async microbit_read_buttons(_, context) {
    const reply = await send(context, BUTTONS);
    const [a, b] = numbersOf(reply);
    return { a: a === 1, b: b === 1, timestamp: reply.timestamp };
  },

  async microbit_read_display(_, context) {
    const { text, timestamp } = await send(context, PIXELS);
    return { image: toImage(text), timestamp };
  },

  async microbit_simulate({ press, pin, pin_level, ...senses }, { boards, call }) {
    if (boards.addressOf(call.client).kind !== 'sim')
      throw new RobotError('NOT_SIMULATED', 'This client uses a real micro:bit. Ask the person to act on it.');
    if ((pin === undefined) !== (pin_level === undefined)) throw invalidArgument('Give pin and pin_level together.');
    const { simulator } = boards;
    Object.assign(simulator.senses, senses);
    if (pin !== undefined && pin_level !== undefined) simulator.inputs.set(pin, pin_level);
    if (press) simulator.press(press);
    return { ok: true, simulated: true };
  },
};
