import * as z from 'zod';
import { obstacle, startPose, worldName } from '../../../robot/fields';
import { protection } from '../../nxt/protection';
import { EV3_SENSOR_TYPES, LED_COLORS, LED_SIDES } from '../ports';
import * as f from './fields';
import { fileName } from './stock-tools';

export const LONGEST_SPEECH = 300;

const device = { address: f.text, driver: f.text };

export const brickTools = {
  beep: f.ev3Tool({
    title: 'Beep on the EV3',
    description: "Beep on the EV3's speaker.",
    effect: 'act',
    endsAtStop: true,
    input: {
      frequency_hz: z.int().min(100).max(10000).default(440),
      duration_ms: z.int().min(1).max(5000).default(200),
      file: fileName.optional().describe('In place of the beep: a .rsf sound on the brick. Not on ev3dev.'),
    },
    output: {
      ok: f.flag,
      action: f.text,
      frequency_hz: f.number.optional(),
      duration_ms: f.number.optional(),
      file: f.text.optional(),
      program: f.program,
    },
  }),
  list_connected_devices: f.ev3Tool({
    title: "List the EV3's motors and sensors",
    description: 'List the motors and sensors that are plugged into the EV3 now.',
    effect: 'read',
    input: {},
    output: {
      ok: f.flag,
      motors: z.array(
        z.object({ port: f.text, ...device, position_degrees: f.number, state: f.text, owner: f.text.optional() }),
      ),
      sensors: z.array(z.object({ port: f.number, ...device, mode: f.text, modes: z.array(f.text) })),
    },
  }),
  robot_status: f.ev3Tool({
    title: "Read the EV3's status",
    description:
      'Whether this is a dry run, the state of the connection, the drive ports and limits, whether the EV3 is busy, the last error, any hindrance for which it would refuse a move, and what stops it, or a connected NXT, if the computer dies. It opens no connection.',
    effect: 'read',
    input: {},
    output: {
      ok: f.flag,
      connected: f.flag,
      ssh_state: z.enum(['dry_run', 'disconnected', 'connecting', 'connected']),
      host: f.text.nullable(),
      left_motor: f.motorPort,
      right_motor: f.motorPort,
      max_speed_pct: f.number,
      max_duration_s: f.number,
      busy: f.flag,
      stop_latched: f.flag,
      last_error: f.text.nullable(),
      protection: z.object({ kind: z.literal('timed_commands'), note: f.text }),
      nxt_protection: protection.optional(),
      battery_volts: f.number.optional(),
      firmware: f.text.optional(),
      program_running: f.flag.optional(),
      hindrance: z.object({ code: f.text, message: f.text }).optional(),
    },
  }),
  ev3_read_sensor: f.ev3Tool({
    title: 'Read an EV3 sensor',
    description: 'Read the sensor on a port of the EV3. The brick knows its kind.',
    effect: 'read',
    input: {
      port: z.int().min(1).max(4),
      mode: z.string().max(40).optional().describe('One of its modes, such as COL-COLOR. Default: the present one.'),
      sensor_type: z.enum(EV3_SENSOR_TYPES).optional().describe('In place of mode: what to measure.'),
      address: z.string().max(60).optional().describe('Of several on a multiplexer: its address, or the end, as mux2.'),
    },
    output: {
      port: f.number,
      address: f.text.optional(),
      driver: f.text,
      mode: f.text,
      value: f.number,
      values: z.array(f.number),
      units: f.text,
      color: f.text.optional(),
      modes: z.array(f.text),
      obstacle,
    },
  }),
  ev3_set_leds: f.ev3Tool({
    title: "Set the EV3's lights",
    description: "Set the colour of the lights around the EV3's buttons.",
    effect: 'adjust',
    input: { color: z.enum(LED_COLORS), side: z.enum([...LED_SIDES, 'both']).default('both') },
    output: { ok: f.flag, color: f.text, side: f.text, program: f.program },
  }),
  ev3_speak: f.ev3Tool({
    title: 'Speak on the EV3',
    description: "Say a text on the EV3's speaker, and wait until it is said. Only on ev3dev.",
    effect: 'act',
    endsAtStop: true,
    input: { text: z.string().min(1).max(LONGEST_SPEECH) },
    output: { ok: f.flag, text: f.text, program: f.program },
  }),
  ev3_simulator_reset: f.ev3Tool({
    title: "Reset the EV3's dry run",
    description:
      'Put the robot of the dry run back at its start, with its motors and its pose at 0, in the same or in another world.',
    effect: 'adjust',
    input: { world: worldName.optional().describe('One of list_worlds. It begins in wall.'), start: startPose },
    output: { ok: f.flag, world: f.text },
  }),
  ev3_battery: f.ev3Tool({
    title: "Read the EV3's battery",
    description: "Read the voltage and current of the EV3's battery.",
    effect: 'read',
    input: {},
    output: { volts: f.number, amps: f.number.optional() },
  }),
};
