import { MOTOR_PORTS } from '#shared/devices/nxt/ports';
import { invalidArgument, RobotError } from '#shared/errors';
import { hasLimits } from '#shared/robot/profile';
import { decodeUtf8 } from '#main/platform/text';
import { clearForMotion } from '#main/robot/motion-call';
import { leaseMotors } from '../body';
import type { Link } from '../link/link';
import { LONGEST_MESSAGE_BYTES, messageRead, messageWrite } from '../protocol/general';
import { Status, StatusError, tolerateStatus } from '../protocol/status';
import type { Context, Handlers } from './context';
import { assertExtension } from './file-handlers';

/** The guard would have mailboxes too, and messages in them would use up its memory. */
async function mailboxLink(context: Context): Promise<Link> {
  const { link, programs } = await context.brick();
  if ((programs.running ?? (await programs.current())) === undefined)
    throw new StatusError('messageWrite', Status.noProgram);
  return link;
}

export const programHandlers: Handlers<
  'start_program' | 'stop_program' | 'current_program' | 'mailbox_send' | 'mailbox_receive'
> = {
  async start_program({ name }, context) {
    assertExtension(name, ['.rxe']);
    const { powerCap } = context.services.settings();
    if (powerCap < 100) {
      throw new RobotError(
        'ACCESS_DENIED',
        `The person has capped the power at ${powerCap}, which a program on the brick would ignore. Ask the person.`,
      );
    }
    const brick = await clearForMotion(context, () => context.brick());
    const { motors, memory } = brick;
    const limited = context.call.client.role === 'host' && memory.value.joints?.find(hasLimits);
    if (limited) {
      throw new RobotError(
        'ACCESS_DENIED',
        `The joint ${limited.name} has soft limits, which a program on the brick would ignore. Ask the person.`,
      );
    }
    return leaseMotors(brick, context.call, MOTOR_PORTS, 'program', async (lease) => {
      const file = await brick.files.find(name);
      motors.endMotions(`${context.call.client.name} started a program.`);
      await motors.untilAtRest(MOTOR_PORTS);
      await brick.guard.leave();
      const state = lease.ending ? undefined : await brick.programs.start(file.name);
      if (state && !lease.ending) return { ok: true, program: file.name, state };
      // A stop can pass the firmware in the moment between accepting a program and running it.
      if (state) await brick.emergencyStop('The start of a program was called off.');
      return { ok: false, reason: 'stopped', note: lease.ending?.note, program: file.name, state: 'stopped' };
    });
  },

  async stop_program(_, context) {
    const { programs } = await context.brick();
    // Seeing it run first is what makes the next motion wait for the firmware's late reset.
    if ((await programs.current()) === undefined || (await programs.stop())) return { ok: true, state: 'stopped' };
    throw new RobotError('STOP_UNCONFIRMED', "The program did not end. Press the brick's dark grey button.");
  },

  async current_program(_, context) {
    const program = (await (await context.brick()).programs.current()) ?? null;
    return { running: program !== null, program };
  },

  async mailbox_send({ inbox, data }, context) {
    const bytes = Buffer.from(data);
    if (bytes.length > LONGEST_MESSAGE_BYTES) {
      throw invalidArgument(
        `data has ${bytes.length} bytes as UTF-8, and the most is ${LONGEST_MESSAGE_BYTES}. Shorten it.`,
      );
    }
    await (await mailboxLink(context)).request(messageWrite(inbox, bytes));
    return { ok: true, inbox, bytes: bytes.length };
  },

  async mailbox_receive({ inbox, remove }, context) {
    const link = await mailboxLink(context);
    const bytes = await link.request(messageRead(inbox, remove)).catch(tolerateStatus(Status.mailboxEmpty));
    if (!bytes) return { inbox, removed: false, data: null };
    // A number from NXT-G is binary, and the message is gone by now, so it must not end in an error.
    const exact = decodeUtf8(bytes) === undefined && { data_base64: bytes.toString('base64') };
    return { inbox, removed: remove, data: bytes.toString(), ...exact };
  },
};
