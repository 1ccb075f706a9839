import { InvalidArgumentError, Option, type Command } from 'commander';
import { makeBracket, type CallNx } from '#shared/devices/siemens-nx/bracket';
import { BACKENDS } from '#shared/devices/siemens-nx/offer';
import { HubClient } from '#main/client/hub-client';
import { CLIENT_NAME, printJson } from '../terminal';
import { writeJournal } from './journal';
import { smoke } from './smoke';

const MOST_ITERATIONS = 1000;

interface Where {
  workspace?: string;
  backend?: string;
}

function parseIterations(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_ITERATIONS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_ITERATIONS}.`);
}

function parseName(text: string): string {
  if (text.trim()) return text.trim();
  throw new InvalidArgumentError('Give a name.');
}

async function withNx({ workspace, backend }: Where, work: (call: CallNx) => Promise<void>): Promise<void> {
  const { NX_MCP_WORKSPACE, NX_MCP_BACKEND } = process.env;
  const chosen = { NX_MCP_WORKSPACE: workspace ?? NX_MCP_WORKSPACE, NX_MCP_BACKEND: backend ?? NX_MCP_BACKEND };
  const hub = new HubClient({ name: () => CLIENT_NAME, role: 'host', env: { ...process.env, ...chosen } });
  await work((tool, args) => hub.call(tool, args)).finally(() => hub.disconnect());
}

export function addNxCommands(program: Command): void {
  const nx = program.command('nx').description('model parts, in Siemens NX or without it');
  const modelling = (name: string): Command =>
    nx
      .command(name)
      .option('--workspace <folder>', 'where parts go (default: NX_MCP_WORKSPACE)')
      .addOption(new Option('--backend <name>', 'default: NX_MCP_BACKEND, else as in the app').choices(BACKENDS));
  modelling('smoke')
    .description('the acceptance loop: model, undo, export, save and reopen a block, again and again')
    .option('--iterations <count>', 'how often', parseIterations, 20)
    .option('--run-prefix <name>', 'a new folder of the workspace for its files', parseName, 'smoke')
    .action((flags: Where & { iterations: number; runPrefix: string }) =>
      withNx(flags, async (call) => {
        if (!(await smoke(call, flags.iterations, flags.runPrefix))) process.exitCode = 1;
      }),
    );
  modelling('bracket')
    .description('the example: an L-shaped bracket with holes 8 mm apart, as a part, STEP and STL')
    .option('--name <name>', 'of its files', parseName, 'bracket')
    .action((flags: Where & { name: string }) =>
      withNx(flags, async (call) => printJson(await makeBracket(call, flags.name))),
    );
  nx.command('journal <folder>')
    .description("write the bridge's journal, and say how to start it")
    .action(writeJournal);
}
