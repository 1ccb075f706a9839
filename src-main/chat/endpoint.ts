// Which model to ask, where, and with which key.
import { ChatError } from './chat-error';
import { DEFAULT_BASE_URL, DEFAULT_MODEL } from './defaults';

export interface Key {
  variable: string;
  value: string;
}

export interface Endpoint {
  baseUrl: string;
  model: string;
  key?: Key;
}

export const KEY_ADVICE =
  'Set HF_TOKEN to a token from https://huggingface.co/settings/tokens that may call Inference Providers, or OPENAI_API_KEY to the key of another service. A file named .env in this folder can hold it.';

const firstSet = (...values: (string | undefined)[]): string | undefined =>
  values.map((value) => value?.trim()).find(Boolean);

/** The messages leave the text out, since it may hold a password. */
function parseBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw new ChatError('OPENAI_BASE_URL or --base-url is no web address. Write it like http://127.0.0.1:1234/v1.');
  if (url.username || url.password || url.search)
    throw new ChatError('The base URL has a login or a query in it. Take that out, and put the key in OPENAI_API_KEY.');
  return url;
}

/** With both set, each service gets its own. Only Hugging Face is known to need one. */
export function chooseKey(env: NodeJS.ProcessEnv, { isHuggingFace }: { isHuggingFace: boolean }): Key | undefined {
  const key = (isHuggingFace ? ['HF_TOKEN', 'OPENAI_API_KEY'] : ['OPENAI_API_KEY', 'HF_TOKEN'])
    .map((variable) => ({ variable, value: env[variable]?.trim() ?? '' }))
    .find(({ value }) => value !== '');
  if (!key && isHuggingFace) {
    throw new ChatError(
      `No key is set. ${KEY_ADVICE} A model on your own computer needs no key: for LM Studio, set OPENAI_BASE_URL to http://127.0.0.1:1234/v1.`,
    );
  }
  if (key && /[^ -~]/.test(key.value))
    throw new ChatError(`${key.variable} has a line break or another character that no key has. Copy the key again.`);
  return key;
}

export function readEndpoint(env: NodeJS.ProcessEnv, flags: { baseUrl?: string; model?: string } = {}): Endpoint {
  const url = parseBaseUrl(firstSet(flags.baseUrl, env.OPENAI_BASE_URL) ?? DEFAULT_BASE_URL);
  return {
    // People often paste the whole address of the request.
    baseUrl: url.origin + url.pathname.replace(/(\/chat\/completions)?\/*$/, ''),
    model: firstSet(flags.model, env.OPENAI_MODEL) ?? DEFAULT_MODEL,
    key: chooseKey(env, { isHuggingFace: /(^|\.)huggingface\.(co|cloud)$/.test(url.hostname) }),
  };
}
