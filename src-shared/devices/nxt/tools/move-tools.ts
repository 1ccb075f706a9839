import * as z from 'zod';
import * as f from './fields';

const ending = (timeoutSeconds: number): typeof endingFields => ({
  ...endingFields,
  timeout_seconds: f.seconds(timeoutSeconds),
});
const endingFields = { brake: f.holdAfter, timeout_seconds: f.seconds(30), stall_timeout_seconds: f.stallTimeout };

const maxTicks = f.travel.default(3600).describe('Give up after this many degrees.');
const until = { sensor_port: f.sensorPort, ...f.sensorCondition, regulated: f.regulated, max_ticks: maxTicks };
const untilResult = { ...f.motionOutcome, reason: f.text, elapsed_seconds: f.number, sensor: f.reading, brake: f.flag };
const travelled = { port: f.text, power: f.number, travelled_ticks: f.number };
const arrived = { port: f.text, target_degrees: f.number, actual_degrees: f.number, error_degrees: f.number };
const UNTIL_REASONS = 'Only reason sensor_reached is ok.';

export const moveTools = {
  move_motor_relative: f.nxtTool({
    title: 'Turn a motor by degrees',
    description: 'Turn one motor by some degrees and wait until it has settled. The sign of power is the direction.',
    effect: 'motion',
    input: { port: f.motorPort, power: f.power, degrees: f.travel, ...ending(10) },
    output: {
      ...f.motionOutcome,
      ...travelled,
      requested_ticks: f.number,
      overshoot_ticks: f.number,
      start_tacho: f.number,
      end_tacho: f.number,
      brake: f.flag,
    },
  }),
  move_motors_relative: f.nxtTool({
    title: 'Turn motors by degrees',
    description: 'Turn each motor by its degrees, and wait until all have settled.',
    effect: 'motion',
    input: { ports: f.motorPorts, powers: f.powers, degrees: f.perPort(f.travel), ...ending(30) },
    output: {
      ...f.motionOutcome,
      motors: z.array(
        z.object({ port: f.text, power: f.number, requested_degrees: f.number, travelled_degrees: f.number }),
      ),
      brake: f.flag,
    },
  }),
  move_motor_absolute: f.nxtTool({
    title: 'Turn a motor to a position',
    description: 'Turn one motor to a position (see zero_motor_position) and wait until it has settled.',
    effect: 'motion',
    input: {
      port: f.motorPort,
      target_degrees: f.position,
      power: f.speed.default(20).describe('Speed limit, about 10 deg/s per unit.'),
      ...ending(30),
    },
    output: { ...f.motionOutcome, ...arrived, start_degrees: f.number, power: f.number, brake: f.flag },
  }),
  move_motors_absolute: f.nxtTool({
    title: 'Turn motors to positions',
    description: 'Turn each motor to its position, and wait until all have settled.',
    effect: 'motion',
    input: { ports: f.motorPorts, powers: f.perPort(f.speed), target_degrees: f.perPort(f.position), ...ending(30) },
    output: { ...f.motionOutcome, motors: z.array(z.object(arrived)), brake: f.flag },
  }),
  run_motor_until_sensor: f.nxtTool({
    title: 'Run a motor until a sensor says stop',
    description: `Run one motor until a sensor meets a condition; if it already does, nothing moves. ${UNTIL_REASONS}`,
    effect: 'motion',
    input: { port: f.motorPort, power: f.power, ...until, ...ending(15) },
    output: { ...untilResult, ...travelled },
  }),
  run_motors_until_sensor: f.nxtTool({
    title: 'Run motors until a sensor says stop',
    description: `Run motors until a sensor meets a condition, such as ultrasonic lte 20 (cm). ${UNTIL_REASONS}`,
    effect: 'motion',
    input: { ports: f.motorPorts, powers: f.powers, ...until, ...ending(20) },
    output: { ...untilResult, motors: z.array(z.object(travelled)) },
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
      max_ticks_per_phase: maxTicks,
      timeout_seconds_per_phase: f.seconds(20),
      beep_frequency_hz: f.toneHertz,
      beep_duration_ms: f.toneMs,
      stall_timeout_seconds: f.stallTimeout,
    },
    output: {
      ...f.motionOutcome,
      completed_cycles: f.number,
      phases: z.array(z.object({ cycle: f.number, phase: z.enum(['press', 'release']), ...untilResult, ...travelled })),
      beeped: f.flag,
      beep_frequency_hz: f.number,
      beep_duration_ms: f.number,
    },
  }),
};
