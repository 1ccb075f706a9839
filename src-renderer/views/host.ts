// The one way out of the page: its host, which passes calls on to the server.
import { App, applyHostStyleVariables, type McpUiHostContext } from '@modelcontextprotocol/ext-apps';
import * as z from 'zod';
import { create } from 'zustand';
import { parseJsonOr } from '#shared/devices/networktables/fields';
import { PRODUCT_ID, VERSION } from '#shared/product';
import type { logTools } from '#shared/telemetry/tools';
import { CONTENT_MARK } from '#shared/views/content';
import type { serverViewTools, viewTools } from '#shared/views/tools';

type Tools = typeof viewTools & typeof serverViewTools & Pick<typeof logTools, 'log_chart'>;

export interface Outcome<Result = Record<string, unknown>> {
  result?: Result;
  error?: string;
  png?: string;
  contentId?: string;
}

interface Host {
  isConnected: boolean;
  isClosed?: boolean;
  theme?: 'light' | 'dark';
  /** Of the call that opened the view. */
  args?: Record<string, unknown>;
  outcome?: Outcome;
}

export const useHost = create<Host>(() => ({ isConnected: false }));

const app = new App({ name: PRODUCT_ID, version: VERSION });

/** The extension drops a whole result whose picture a host has put into its model's form, with the data in `source`. */
const toolResult = z.object({
  isError: z.boolean().nullish(),
  content: z.array(
    z.object({
      type: z.string(),
      text: z.string().optional(),
      data: z.string().optional(),
      source: z.object({ data: z.string().optional() }).optional(),
    }),
  ),
});
const resultNotification = z.object({ method: z.literal('ui/notifications/tool-result'), params: toolResult });

/** By its content alone, which is all that some hosts pass on. */
function toOutcome<Result>({ isError, content }: z.output<typeof toolResult>): Outcome<Result> {
  const texts = content.flatMap((part) => part.text ?? []);
  const image = content.find((part) => part.type === 'image');
  if (isError) return { error: texts.join(' ') };
  return {
    result: parseJsonOr(texts[0] ?? '', undefined) as Result,
    png: image?.data ?? image?.source?.data,
    contentId: texts.find((text) => text.startsWith(CONTENT_MARK))?.slice(CONTENT_MARK.length),
  };
}

export function callServer<Name extends keyof Tools>(
  name: Name,
  args: z.input<Tools[Name]['input']>,
): Promise<Outcome<z.output<Tools[Name]['output']>>> {
  return app
    .callServerTool({ name, arguments: args })
    .then(toOutcome<z.output<Tools[Name]['output']>>, (error: Error) => ({ error: error.message }));
}

function follow({ theme, styles }: McpUiHostContext = {}): void {
  if (theme) useHost.setState({ theme });
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

export async function connectToHost(): Promise<void> {
  app.addEventListener('toolinput', ({ arguments: args = {} }) => useHost.setState({ args }));
  app.setNotificationHandler(resultNotification, ({ params }) => useHost.setState({ outcome: toOutcome(params) }));
  app.addEventListener('toolcancelled', () => useHost.setState({ outcome: { error: 'The call was cancelled.' } }));
  app.addEventListener('hostcontextchanged', follow);
  app.onteardown = async () => {
    useHost.setState({ isClosed: true });
    return {};
  };
  await app.connect();
  follow(app.getHostContext());
  useHost.setState({ isConnected: true });
}
