import { isToolName, TOOLS, type ToolName } from '#shared/catalog';
import { readLogin } from '#shared/devices/ev3/variables';
import { describeValues, inputSchemaOf } from '#shared/tools/json-schema';

/** For tools whose own checks speak of arguments and variables. */
const BY_TOOL: Partial<Record<ToolName, string>> = {
  mailbox_send: 'The message is too long for a mailbox, where accents and symbols count double or more. Shorten it.',
  record: 'These channels cannot be recorded together. Under Channels, keep one type for each sensor port.',
};

function explainLogin({ address = '', password }: { address?: string; password?: string }): string | undefined {
  try {
    readLogin({ EV3_HOST: address });
  } catch {
    return "That is not an address. Type the one at the top of the brick's screen.";
  }
  return password ? undefined : 'There is no SSH key that can be used, so type the password.';
}

/** What is wrong with what the person typed, without the argument's own spelling. */
export function explainArguments(name: string | undefined, args: object | undefined): string | undefined {
  if (name === undefined || !isToolName(name)) return undefined;
  const issue = args && TOOLS[name].input.safeParse(args).error?.issues[0];
  if (!issue && name === 'ev3_connect') return args && explainLogin(args);
  if (!issue || BY_TOOL[name]) return BY_TOOL[name];
  const argument = String(issue.path[0]);
  const expected = describeValues(inputSchemaOf(TOOLS[name]).properties?.[argument] ?? {});
  const label = argument.replace(/_(hz|ms|mm|cm|pct|degrees|seconds)$/, '').replaceAll('_', ' ');
  return `The ${label} ${issue.code === 'custom' ? issue.message : `must be ${expected}`}.`;
}
