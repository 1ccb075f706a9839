import * as z from 'zod';
import { defineTool } from '../../../tools/definition';
import * as f from './fields';
import { ev3Jog } from './robot-tools';

const windowTool: typeof defineTool = (tool) => defineTool({ ...tool, isPersonOnly: true });
const address = z.string().max(300);

export const ev3WindowTools = {
  ev3_suggest_login: windowTool({
    title: 'Suggest an EV3 login',
    description: "The last address that worked, or else that of the app's variables.",
    effect: 'read',
    input: {},
    output: { address: f.text, user: f.text },
  }),
  ev3_connect: windowTool({
    title: 'Connect to an EV3',
    description: 'Log in, and show that brick. Call it as routine, which keeps the password out of the activity log.',
    effect: 'adjust',
    input: { address, user: z.string().max(100), password: z.string() },
    output: {},
  }),
  ev3_show: windowTool({
    title: 'Show an EV3',
    description: 'Show a brick that is connected already, or without an address, the dry run.',
    effect: 'adjust',
    input: { address: address.optional() },
    output: {},
  }),
  ev3_disconnect: windowTool({
    title: 'Disconnect the EV3',
    description: 'End the moves of the shown brick, and let go of it.',
    effect: 'adjust',
    input: {},
    output: {},
  }),
  ev3_forget_host_key: windowTool({
    title: "Forget an EV3's host key",
    description: 'The next connection to this address trusts the key that it finds.',
    effect: 'adjust',
    input: { address },
    output: {},
  }),
  ev3_jog: ev3Jog,
};
