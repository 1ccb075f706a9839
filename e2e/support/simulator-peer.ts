import { MOTOR_PORTS, type MotorPort } from '#shared/devices/nxt/ports';
import { Screen } from '#main/devices/nxt/protocol/io-map';
import { toRows } from '#main/devices/nxt/protocol/screen';
import type { Sensed } from '#main/devices/nxt/simulator/input-port';
import type { OutputPort } from '#main/devices/nxt/simulator/output-port';
import { ECHO_PROGRAM } from '#main/devices/nxt/simulator/program';
import { NO_LOAD } from '#main/devices/nxt/simulator/shaft';
import { SimulatedBrick } from '#main/devices/nxt/simulator/simulated-brick';
import { Cable } from '#main/devices/nxt/transports/cable';
import type { PeerFactory, Stimulus } from './peer';

function toSensed(stimulus: Stimulus): Sensed {
  if (stimulus.type === 'light')
    return { type: 'light', reflected: Math.round(170 + stimulus.percent * 7), ambient: 210 };
  if (stimulus.type === 'sound') return { type: 'sound', level: Math.round(6 + stimulus.percent * 10.23) };
  return stimulus.type === 'color' ? { ...stimulus, ambient: 158 } : stimulus;
}

/** Our simulator as a bare brick: no files, no sensors and no loads. */
export const simulatorPeer: PeerFactory = async (clock) => {
  const brick = new SimulatedBrick('open', clock.now());
  const cable = new Cable(brick, clock);
  const present = (): SimulatedBrick => {
    brick.advanceTo(clock.now());
    return brick;
  };
  const output = (port: MotorPort): OutputPort => present().outputs[MOTOR_PORTS.indexOf(port) as 0 | 1 | 2];
  brick.flash.files = [];
  brick.robot.roll = () => {};
  for (const input of brick.inputs) input.sense = () => ({ type: 'none' });
  for (const { shaft } of brick.outputs) shaft.load = { ...NO_LOAD };
  return {
    cable,
    echoProgram: () => ECHO_PROGRAM.data,
    putFile: (name, data) => void brick.flash.files.unshift({ name, data }),
    motor(port) {
      const { shaft, pwm } = output(port);
      return { degrees: shaft.degrees, degreesPerSecond: shaft.degreesPerSecond, pwm };
    },
    setLoad: (port, load) => void Object.assign(output(port).shaft.load, load),
    setSensor: (port, stimulus) =>
      void Object.assign(brick.inputs[port - 1] ?? {}, { sense: () => toSensed(stimulus) }),
    setBattery: (millivolts) => void (present().millivolts = millivolts),
    press(button, ms) {
      present().setButton(button, true);
      clock.after(ms, () => present().setButton(button, false));
    },
    screenRows: () => toRows(present().panel.display.subarray(Screen.offset)),
    unplug: () => cable.unplug(),
    plug: async () => cable.plug(),
    async powerCycle() {
      cable.unplug();
      present().powerCycle();
      cable.plug();
    },
  };
};
