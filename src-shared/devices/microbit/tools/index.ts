import * as z from 'zod';
import { boardTools } from './board-tools';
import { microbitTool } from './fields';
import { protocolTools } from './protocol-tools';

const windowTool: typeof microbitTool = (tool) => microbitTool({ ...tool, isPersonOnly: true });

/** What hosts get. */
export const microbitTools = { ...protocolTools, ...boardTools };

/** The person's own, in the window and at a terminal. */
export const microbitWindowTools = {
  microbit_watch: windowTool({
    title: 'Watch the micro:bit',
    description: "Keep the caller's board connected while the panel or the chart needs it. A port chooses another.",
    effect: 'adjust',
    input: { port: z.string().max(300).optional() },
    output: {},
  }),
  microbit_disconnect: windowTool({
    title: 'Let go of the micro:bit',
    description: 'Switch its pins off and close its port, so that another program can open it.',
    effect: 'stop',
    input: {},
    output: {},
  }),
  microbit_install: windowTool({
    title: 'Install the board program',
    description:
      'Put the program on the board. Without `replace`, a board that has a main.py of its own is left alone.',
    effect: 'destroy',
    input: { replace: z.boolean().default(false) },
    output: { installed: z.boolean(), port: z.string(), saved: z.array(z.string()) },
  }),
};
