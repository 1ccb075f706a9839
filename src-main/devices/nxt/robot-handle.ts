import { MOTOR_PORTS } from '#shared/devices/nxt/ports';
import type { Call, Client, RobotHandle } from '#main/hub/device';
import { defer } from '#main/platform/deferred';
import type { Brick, StopListener } from './brick/brick';

/** Ends what a client has under way on a brick that it no longer uses, its behavior included. */
export function leave(brick: Brick, client: Client, note: string): void {
  brick.announceStop(note, { ports: [], by: client });
  brick.release(client, note);
  for (const listener of brick.leaveListeners) listener(client, note);
}

/** Ties a behavior's life to a brick: to its link, and to the stops that concern it. */
export function createRobotHandle(brick: Brick, call: Call): RobotHandle {
  const stopped = defer<string>();
  const released = defer();
  let script: Client | undefined;
  const onStop: StopListener = (note, some) => {
    const concernsScript =
      some?.by !== script && some?.ports.some((port) => script && brick.motors.hasDriven(script, port));
    const hasOwnerLeft = some?.by === call.client && some.ports.length === 0;
    if (!some || concernsScript || hasOwnerLeft) stopped.resolve(note);
  };
  brick.stopListeners.add(onStop);
  void brick.use(() => released.promise);
  if (brick.lastEmergency.order > call.order) stopped.resolve(brick.lastEmergency.note);
  return {
    connection: brick.key,
    isSimulated: brick.isSimulated,
    stopped: stopped.promise,
    follow: (client) => void (script = client),
    untilAtRest: () =>
      brick.motors.untilAtRest(MOTOR_PORTS).then(
        () => {},
        () => {},
      ),
    release() {
      brick.stopListeners.delete(onStop);
      released.resolve();
    },
  };
}
