import * as z from 'zod';
import * as f from './fields';

const ending = { brake: f.holdAfter, timeout_seconds: f.moveTimeout, stall_timeout_seconds: f.stallTimeout };
const until = { sensor_port: f.sensorPort, ...f.sensorCondition, regulated: f.regulated, max_ticks: f.maxTicks };

export const moveTools = {
  move_motor_relative: f.nxtTool({
    title: 'Turn a motor by degrees',
    description:
      'Turn one motor by some degrees and wait until it has settled. A negative power reverses it, as do negative degrees.',
    effect: 'motion',
    input: { port: f.motorPort, power: f.power, degrees: f.degrees, ...ending },
    output: {
      ...f.motionOutcome,
      ...f.travelled,
      requested_ticks: f.number,
      overshoot_ticks: f.number,
      start_tacho: f.number,
      end_tacho: f.number,
      brake: f.flag,
    },
  }),
  move_motor_absolute: f.nxtTool({
    title: 'Turn a motor to a position',
    description: 'Turn one motor to a position (see zero_motor_position) and wait until it has settled.',
    effect: 'motion',
    input: {
      port: f.motorPort,
      target_degrees: f.degrees,
      power: f.speed.default(20).describe('Speed limit, about 10 deg/s per unit.'),
      ...ending,
    },
    output: { ...f.motionOutcome, ...f.arrived, start_degrees: f.number, power: f.number, brake: f.flag },
  }),
  run_motor_until_sensor: f.nxtTool({
    title: 'Run a motor until a sensor says stop',
    description: `Run one motor until a sensor meets a condition; if it already does, nothing moves. ${f.UNTIL_REASONS}`,
    effect: 'motion',
    input: { port: f.motorPort, power: f.power, ...until, ...ending, timeout_seconds: f.seconds(15) },
    output: { ...f.untilResult, ...f.travelled },
  }),
  cycle_motor_on_touch: f.nxtTool({
    title: 'Cycle a motor on a touch sensor',
    description:
      'Run a motor forward until a touch sensor is pressed and back until it is released, several times, then beep.',
    effect: 'motion',
    input: {
      port: f.motorPort,
      touch_port: f.sensorPort,
      forward_power: f.signedPower.default(20),
      cycles: z.int().min(1).max(20).default(5),
      max_ticks_per_phase: f.maxTicks,
      timeout_seconds_per_phase: f.seconds(20),
      beep_frequency_hz: f.toneHertz,
      beep_duration_ms: f.toneMs,
      stall_timeout_seconds: f.stallTimeout,
    },
    output: {
      ...f.motionOutcome,
      completed_cycles: f.number,
      phases: z.array(
        z.object({ cycle: f.number, phase: z.enum(['press', 'release']), ...f.untilResult, ...f.travelled }),
      ),
      beeped: f.flag,
      beep_frequency_hz: f.number,
      beep_duration_ms: f.number,
    },
  }),
};
