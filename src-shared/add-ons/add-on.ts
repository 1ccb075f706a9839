import type { Channel } from '../channels';

/** A device other than the NXT, as far as it is known before it is loaded. Its name is that of its toolset too. */
export interface AddOn {
  label: string;
  /** For the MCP server's instructions. */
  instructions: string;
  /** `name` is what follows the device's name and a colon. */
  describeChannel(name: string): Omit<Channel, 'name'> | undefined;
}
