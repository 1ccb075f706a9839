import * as z from 'zod';
import * as f from './fields';

/** How the robot is built. */
export const profileFields = {
  left_port: f.motorPort,
  right_port: f.motorPort,
  left_reversed: f.flag.describe('Positive power turns the left wheel backwards.'),
  right_reversed: f.flag.describe('Positive power turns the right wheel backwards.'),
  wheel_diameter_mm: z.number().min(5).max(500),
  track_width_mm: z.number().min(10).max(2000).describe('Between the middles of the two tyres.'),
  gear_ratio: z.number().min(0.02).max(50).describe('Motor turns per wheel turn.'),
};
export const robotProfile = z.object(profileFields);
export type RobotProfile = z.output<typeof robotProfile>;

const profileResult = { ...profileFields, sensors: f.text, saved: f.flag };
const drive = { power: f.speed.default(40), brake: f.holdAfter, timeout_seconds: f.seconds(30) };
const pose = { x_cm: f.number, y_cm: f.number, heading_degrees: f.number };

export const robotTools = {
  drive_distance: f.nxtTool({
    title: 'Drive a distance',
    description: "Drive straight by the robot profile's wheels. Negative goes backwards.",
    effect: 'motion',
    input: { distance_cm: z.number().min(-5000).max(5000), ...drive },
    output: { ...f.motionOutcome, travelled_cm: f.number, pose: z.object(pose) },
  }),
  turn_in_place: f.nxtTool({
    title: 'Turn on the spot',
    description: 'Turn the robot on the spot. Positive is left (anticlockwise), negative is right.',
    effect: 'motion',
    input: { degrees: z.number().min(-3600).max(3600), ...drive },
    output: { ...f.motionOutcome, turned_degrees: f.number, pose: z.object(pose) },
  }),
  robot_pose: f.nxtTool({
    title: 'Read the robot pose',
    description:
      'Where the wheel encoders put the robot: x ahead and y to the left of where it stood at connection or at the last reset, heading anticlockwise. A reconnection starts from 0 again, which origin_age_seconds shows. Slipping wheels are not seen.',
    effect: 'adjust',
    onlyObserves: ({ reset }) => !reset,
    input: { reset: f.flag.default(false).describe('Make the present pose the origin.') },
    output: { ...pose, origin_age_seconds: f.number },
  }),
  get_robot_profile: f.nxtTool({
    title: 'Read the robot profile',
    description: "Read this brick's drive ports, wheel sizes and sensors. saved is false while these are the defaults.",
    effect: 'read',
    input: {},
    output: profileResult,
  }),
  set_robot_profile: f.nxtTool({
    title: 'Change the robot profile',
    description:
      "Save how this brick's robot is built. What is left out keeps its value. New geometry resets the pose.",
    effect: 'adjust',
    input: {
      ...robotProfile.partial().shape,
      sensors: z.string().max(200).optional().describe('All sensors, such as 1:touch,4:ultrasonic. Empty for none.'),
    },
    output: { ok: f.ok, ...profileResult },
  }),
};
