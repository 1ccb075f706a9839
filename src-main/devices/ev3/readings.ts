// All that the panel, the chart and a log read of a brick, in one exchange.
import { ev3Channel } from '#shared/devices/ev3/channels';
import { EV3_MOTOR_PORTS } from '#shared/devices/ev3/ports';
import type { Driving } from '#shared/devices/ev3/variables';
import type { Ev3MotorView, Ev3Readings } from '#shared/devices/ev3/view';
import { toErrorData } from '#shared/errors';
import { robotChannelsOf } from '#shared/robot/channels';
import { viewOf } from '#main/robot/profile-handlers';
import type { Route } from './motion';
import type { Motor } from './session';

export function stateOf({ flags }: Motor): Ev3MotorView['state'] {
  return (['stalled', 'running', 'holding'] as const).find((flag) => flags.includes(flag)) ?? 'idle';
}

export async function readAll({ session, robot }: Route, { profile }: Driving): Promise<Ev3Readings> {
  const { motors, sensors, battery, leds, buttons = [] } = await session.everything();
  const { memory, tracker } = robot;
  await memory.load();
  return {
    motors: robot.fromZero(session, motors).flatMap((motor) => {
      const { driver, position, speed } = motor;
      const port = EV3_MOTOR_PORTS.find((letter) => letter === motor.port);
      return port ? { port, driver, position, speed, state: stateOf(motor), owner: robot.ownerOf(port) } : [];
    }),
    sensors: sensors.map(({ id: _id, address: _address, ...sensor }) => sensor),
    leds,
    batteryVolts: battery.volts,
    hindrance: session.hindrance && toErrorData(session.hindrance),
    stock: session.stock && { ...session.stock, buttons, isProgramRunning: session.isProgramRunning },
    ...viewOf({ memory, tracker, defaultProfile: profile }),
  };
}

/** By channel. A joint that is not homed has no value. */
export function valuesOf(readings: Ev3Readings): Record<string, number | undefined> {
  const { motors, sensors, batteryVolts } = readings;
  return Object.fromEntries([
    ...motors.map(({ port, position }) => [ev3Channel.position(port), position]),
    ...motors.map(({ port, speed }) => [ev3Channel.speed(port), speed]),
    ...sensors.flatMap((sensor) => sensor.values.slice(0, 1).map((value) => [ev3Channel.sensor(sensor), value])),
    ...[...robotChannelsOf(readings)].map(([name, { value }]) => [ev3Channel.ofRobot(name), value]),
    ...(batteryVolts === undefined ? [] : [[ev3Channel.battery, Math.round(batteryVolts * 1000)]]),
  ]);
}
