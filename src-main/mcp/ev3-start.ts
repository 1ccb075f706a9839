import { formatError } from '#shared/errors';
import { formatAddress, isDryRun, readLogin } from '#shared/ev3/variables';
import type { HubClient } from '#main/hub/socket/client';
import { ev3Variables } from '#main/platform/ev3-variables';

/** The brick's handshake takes seconds, so it is made before the first call. A failure is only logged. */
export async function connectEv3(reachHub: () => Promise<HubClient>): Promise<void> {
  try {
    const variables = ev3Variables();
    if (isDryRun(variables)) return console.error('EV3: dry run, so no connection is opened. EV3_DRY_RUN=0 ends it.');
    const address = formatAddress(readLogin(variables));
    await (await reachHub()).request('call', { tool: 'list_connected_devices' });
    console.error(`EV3: connected to ${address}.`);
  } catch (error) {
    console.error(`EV3: not connected. ${formatError(error)}`);
  }
}
