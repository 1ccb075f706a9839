// All that the panel, the chart and a log read of a brick, in one exchange.
import { ev3Channel } from '#shared/devices/ev3/channels';
import { EV3_MOTOR_PORTS } from '#shared/devices/ev3/ports';
import type { Driving } from '#shared/devices/ev3/variables';
import type { Ev3MotorView, Ev3Readings } from '#shared/devices/ev3/view';
import { robotChannelsOf } from '#shared/robot/channels';
import { viewOf } from '#main/robot/profile-handlers';
import type { Route } from './motion';
import { parseBattery, parseLed, parseMotors, parseSensors, type Motor } from './sysfs';
import { READ_BATTERY, READ_LEDS, READ_MOTORS, READ_SENSORS } from './sysfs';

export function stateOf({ flags }: Motor): Ev3MotorView['state'] {
  return (['stalled', 'running', 'holding'] as const).find((flag) => flags.includes(flag)) ?? 'idle';
}

export async function readAll({ link, robot }: Route, { profile }: Driving): Promise<Ev3Readings> {
  const reply = await link.exchange('query', [...READ_MOTORS, ...READ_SENSORS, ...READ_BATTERY, ...READ_LEDS]);
  const { memory, tracker } = robot;
  await memory.load();
  return {
    motors: robot.fromZero(link, parseMotors(reply)).flatMap((motor) => {
      const { driver, position, speed } = motor;
      const port = EV3_MOTOR_PORTS.find((letter) => letter === motor.port);
      return port ? { port, driver, position, speed, state: stateOf(motor), owner: robot.ownerOf(port) } : [];
    }),
    sensors: parseSensors(reply).map(({ folder: _folder, address: _address, ...sensor }) => sensor),
    leds: { left: parseLed(reply, 'left'), right: parseLed(reply, 'right') },
    batteryVolts: parseBattery(reply).volts,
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
