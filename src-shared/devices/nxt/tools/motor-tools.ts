import * as z from 'zod';
import { others } from '../../../tools/other-stops';
import * as f from './fields';

const brake = f.flag.default(false).describe('Stop at once and hold the position, or else coast.');
const started = { ...f.motionOutcome, stops_after_seconds: f.number };
const stopped = { ok: f.ok, brake: f.flag, at_rest: f.flag, reason: f.text.optional(), note: f.text.optional() };
const KEEPS_RUNNING = 'It returns at once, and runs until stopped, stalled or stops_after_seconds.';

export const motorTools = {
  emergency_stop: f.nxtTool({
    title: 'Emergency stop',
    description:
      "Stop every robot of this server now, with its behaviors and sounds. It brakes, ends the NXT's program, and fails unless confirmed.",
    effect: 'stop',
    stops: 'every_robot',
    input: {},
    output: { ok: f.ok, motors: z.array(f.text), state: f.text, others },
  }),
  run_motor: f.nxtTool({
    title: 'Run a motor',
    description: `Start one motor. ${KEEPS_RUNNING} Prefer a move with an end.`,
    effect: 'motion',
    input: { port: f.motorPort, power: f.power, regulated: f.regulated, stall_timeout_seconds: f.stallTimeout },
    output: { ...started, port: f.text, power: f.number, regulated: f.flag },
  }),
  run_motors: f.nxtTool({
    title: 'Run motors',
    description: `Start motors together. ${KEEPS_RUNNING}`,
    effect: 'motion',
    input: { ports: f.motorPorts, powers: f.powers, regulated: f.regulated, stall_timeout_seconds: f.stallTimeout },
    output: { ...started, motors: z.array(z.object({ port: f.text, power: f.number })), regulated: f.flag },
  }),
  drive_sync: f.nxtTool({
    title: 'Drive two wheels in step',
    description: `Drive two wheels in step, straight or in a curve. ${KEEPS_RUNNING}`,
    effect: 'motion',
    input: {
      left_port: f.motorPort,
      right_port: f.motorPort,
      power: f.power,
      turn_ratio: z
        .int()
        .min(-100)
        .max(100)
        .default(0)
        .describe('0 is straight. Positive slows the left wheel: 50 stops it, 100 spins on the spot.'),
      stall_timeout_seconds: f.stallTimeout,
    },
    output: {
      ...started,
      left_port: f.text,
      right_port: f.text,
      power: f.number,
      turn_ratio: f.number,
      regulated: f.text,
    },
  }),
  stop_motor: f.nxtTool({
    title: 'Stop a motor',
    description: 'Stop one motor, whoever drives it. at_rest is false while it still coasts.',
    effect: 'stop',
    stops: 'part',
    input: { port: f.motorPort, brake },
    output: { ...stopped, port: f.text },
  }),
  stop_motors: f.nxtTool({
    title: 'Stop motors',
    description: 'Stop motors, whoever drives them. at_rest is false while one still coasts.',
    effect: 'stop',
    stops: 'part',
    input: { ports: f.motorPorts, brake },
    output: { ...stopped, ports: z.array(f.text) },
  }),
  wait_motors: f.nxtTool({
    title: 'Wait for motors',
    description:
      'Wait until motors are at rest (reason stopped). At the timeout it stops them (reason timeout). A run that ended in a stall gives reason stalled.',
    effect: 'stop',
    input: { ports: f.motorPorts, timeout_seconds: f.seconds(10), brake: f.holdAfter },
    output: { ok: f.ok, reason: f.text, note: f.text.optional(), ports: z.array(f.text), elapsed_seconds: f.number },
  }),
  zero_motor_position: f.nxtTool({
    title: 'Zero a motor position',
    description: 'Make the present position 0 for absolute moves. A power cycle or a brick program loses it.',
    effect: 'adjust',
    input: { port: f.motorPort },
    output: { ok: f.ok, port: f.text, position_degrees: f.number },
  }),
  motor_position: f.nxtTool({
    title: 'Read a motor position',
    description: "Read a motor's position in degrees of its shaft, and its other counters.",
    effect: 'read',
    input: { port: f.motorPort },
    output: { port: f.text, position_degrees: f.number, tacho_count: f.number, block_tacho_count: f.number },
  }),
  motor_state: f.nxtTool({
    title: 'Read a motor state',
    description:
      'Read what a motor is doing (running, activity, owner, last_stop), its counters, and the last command as the firmware echoes it.',
    effect: 'read',
    input: { port: f.motorPort },
    output: { ...f.motorRow.shape, running: f.flag, brake_mode: f.flag },
  }),
};
