import * as z from 'zod';
import { FULL_SCALE } from '../board';
import { microbitTool, note, pin, status, timestamp } from './fields';

const milliG = z.int().min(-2048).max(2048).optional();

export const boardTools = {
  microbit_stop: microbitTool({
    title: 'Switch the pins off',
    description: "Switch off the micro:bit's pins and end its tune, whoever started them.",
    effect: 'stop',
    stops: 'device',
    input: { pin: pin.optional().describe('Only this pin.') },
    output: { ok: z.boolean() },
  }),
  microbit_write_pin: microbitTool({
    title: 'Switch a pin on',
    description:
      "Switch a pin on, which may start a motor. With a duration, the call waits until the pin is off again. Without, the pin stays on until it is switched off, this client leaves, or the person's time limit ends.",
    effect: 'motion',
    input: {
      pin,
      power: z
        .number()
        .min(0)
        .max(100)
        .describe('0 is off, 100 steadily high, and between them the duty of 50 Hz PWM.'),
      duration_seconds: z.number().min(0.05).max(3600).optional(),
    },
    output: {
      ok: z.boolean(),
      reason: z.string().optional(),
      note,
      pin: z.number(),
      power: z.number(),
      power_cap: z.number().optional(),
      off_after_seconds: z.number().optional(),
      elapsed_seconds: z.number().optional(),
    },
  }),
  microbit_read_pin: microbitTool({
    title: 'Read a pin',
    description: `Make a pin an input and read it: 0 or 1, or on pins 0 to 2 an analog level from 0 to ${FULL_SCALE}.`,
    effect: 'read',
    input: { pin, mode: z.enum(['digital', 'analog']).default('digital') },
    output: { pin: z.number(), mode: z.string(), value: z.number(), timestamp },
  }),
  microbit_read_accelerometer: microbitTool({
    title: 'Read the accelerometer',
    description: 'Read the acceleration in milli-g. Lying face up, z is about -1000.',
    effect: 'read',
    input: {},
    output: { x: z.number(), y: z.number(), z: z.number(), timestamp },
  }),
  microbit_read_light: microbitTool({
    title: 'Read the light level',
    description: 'Read the light that falls on the LEDs, from 0 to 255.',
    effect: 'read',
    input: {},
    output: { light_level: z.number(), timestamp },
  }),
  microbit_read_compass: microbitTool({
    title: 'Read the compass',
    description: 'Read the magnetic field, and the heading clockwise from north, which is null until it is calibrated.',
    effect: 'read',
    input: {},
    output: { heading_degrees: z.number().nullable(), field_microtesla: z.number(), timestamp, note },
  }),
  microbit_calibrate_compass: microbitTool({
    title: 'Calibrate the compass',
    description:
      'Tell the person first: they tilt the board until all its LEDs are lit. The pins go off, and it takes no commands until then.',
    effect: 'act',
    input: {},
    output: { ok: z.boolean() },
  }),
  microbit_read_buttons: microbitTool({
    title: 'Read the buttons',
    description: 'Read which buttons are held down just now.',
    effect: 'read',
    input: {},
    output: { a: z.boolean(), b: z.boolean(), timestamp },
  }),
  microbit_read_display: microbitTool({
    title: 'Read the display',
    description: 'Read what the LEDs show just now, in the form that display_image takes.',
    effect: 'read',
    input: {},
    output: { image: z.string(), timestamp },
  }),
  microbit_status: microbitTool({
    title: 'Describe the micro:bit',
    description: "Give the micro:bit's port, model and program, and the pins that are on.",
    effect: 'read',
    input: {},
    output: status,
  }),
  microbit_list_ports: microbitTool({
    title: 'List serial ports',
    description: 'List the serial ports, and say which are likely a micro:bit. None is opened.',
    effect: 'read',
    input: {},
    output: { ports: z.array(z.object({ port: z.string(), description: z.string(), likely_microbit: z.boolean() })) },
  }),
  microbit_connect: microbitTool({
    title: 'Choose a micro:bit',
    description: 'Use another micro:bit from now on. The other tools connect by themselves, and stay with their board.',
    effect: 'adjust',
    onlyObserves: () => true,
    input: {
      port: z
        .string()
        .max(300)
        .default('usb')
        .describe('A likely port from microbit_list_ports, sim, or usb for the only one.'),
    },
    output: status,
  }),
  microbit_simulate: microbitTool({
    title: 'Act on the simulated micro:bit',
    description: 'Press a button of the simulated micro:bit, or set what its sensors feel.',
    effect: 'act',
    input: {
      press: z.enum(['a', 'b']).optional(),
      temperature_celsius: z.int().min(-40).max(105).optional(),
      light_level: z.int().min(0).max(255).optional(),
      heading_degrees: z.int().min(0).max(359).optional(),
      x: milliG,
      y: milliG,
      z: milliG,
      pin: pin.optional().describe('The input that gets pin_level.'),
      pin_level: z.int().min(0).max(FULL_SCALE).optional(),
    },
    output: { ok: z.boolean() },
  }),
};
