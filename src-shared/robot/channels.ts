// The channels that every robot has, after its device's prefix: `pose:x_cm` and the like, and `joint:<name>`.
import { QUANTITIES, type Channel, type Quantity } from '../channels';
import type { RobotView } from './profile';

const PLACE: Quantity = { name: 'Place', unit: 'cm', leastSpan: 10 };
const JOINT: Quantity = { name: 'Joint angle', unit: '°', leastSpan: 10 };
const POSE = new Map<string, Omit<Channel, 'name'>>([
  ['pose:x_cm', { label: 'Pose x', quantity: PLACE }],
  ['pose:y_cm', { label: 'Pose y', quantity: PLACE }],
  ['pose:heading_degrees', { label: 'Heading', quantity: QUANTITIES.heading }],
]);

export const ROBOT_CHANNELS = 'pose:x_cm, pose:y_cm, pose:heading_degrees or joint:<name>';

export const jointChannel = (name: string): string => `joint:${name}`;

export function describeRobotChannel(name: string): Omit<Channel, 'name'> | undefined {
  const [, joint] = /^joint:(.+)$/.exec(name) ?? [];
  return joint ? { label: `Joint ${joint}`, quantity: JOINT } : POSE.get(name);
}

/** By channel, with the motors that it follows from. A joint that is not homed has no value. */
export function robotChannelsOf({
  pose,
  joints,
  profile,
}: RobotView): Map<string, { value?: number; ports: string[] }> {
  const wheels = [profile.left_port, profile.right_port];
  return new Map([
    ...Object.entries(pose).map(([name, value]) => [`pose:${name}`, { value, ports: wheels }] as const),
    ...joints.map(({ name, port, position_degrees: value }) => [jointChannel(name), { value, ports: [port] }] as const),
  ] as [string, { value?: number; ports: string[] }][]);
}
