// The chat's command line. Every command of the CLI loads this file, so it imports nothing heavy.
import { createRequire } from 'node:module';
import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_BASE_URL, DEFAULT_CALLS_PER_TURN, DEFAULT_MODEL, MOST_CALLS_PER_TURN } from './defaults';
import type { ChatFlags, runChat } from './run';

const VARIABLES_HELP = `
Variables, also read from .env:
  HF_TOKEN, OPENAI_API_KEY  the key; a model on your own computer needs none
  OPENAI_BASE_URL           default: ${DEFAULT_BASE_URL}
                            LM Studio: http://127.0.0.1:1234/v1
  OPENAI_MODEL              default: ${DEFAULT_MODEL}
  USE_UV                    1 starts a .py server with uv, 0 with Python`;

function parseCallCount(text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) >= 1 && Number(text) <= MOST_CALLS_PER_TURN) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_CALLS_PER_TURN}.`);
}

/** A bundle of its own, since even code that is never run costs the time to parse it. */
const loadChat = (): { runChat: typeof runChat } => createRequire(__filename)('./chat.cjs');

export function defineChatCommand(command: Command, presetToolsets?: string): Command {
  const toolsetsHelp = presetToolsets
    ? 'a comma list'
    : "a comma list (default: ROBOT_TOOLSETS, the app's setting, nxt)";
  return command
    .description('drive the robot in plain language, through any OpenAI-compatible model')
    .argument('[servers...]', 'further MCP servers: a .py or .js file, a program, a URL, or a .json file of mcpServers')
    .option('--list-tools', 'list the tools and exit; needs no model')
    .option('--toolsets <list>', toolsetsHelp, presetToolsets)
    .option('--model <id>', 'in place of OPENAI_MODEL')
    .option('--base-url <url>', 'in place of OPENAI_BASE_URL')
    .option('--max-calls <count>', 'tool calls for one message', parseCallCount, DEFAULT_CALLS_PER_TURN)
    .option('--verbose', 'show arguments and results in full')
    .addHelpText('after', VARIABLES_HELP)
    .action(async (servers: string[], flags: ChatFlags) => {
      process.exitCode = await loadChat().runChat(servers, flags);
    });
}
