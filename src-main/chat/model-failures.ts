// What went wrong at the endpoint, in words that name the fix.
import { APIConnectionError, APIError } from 'openai';
import * as z from 'zod';
import { messageOf } from '#shared/errors';
import { ChatError } from './chat-error';
import { KEY_ADVICE, type Endpoint } from './endpoint';

const LONGEST_DETAIL = 300;
const NAMES_TOOLS = /\btools?\b|tool[_ -](call|choice|use)|function[_ -]call/i;
const REFUSES = /support|not (enabled|available|allowed)|requires --|unrecognized|unknown (field|param)/i;
const TOO_LONG = /context[_ ](length|size|window)|maximum context|too many tokens|(prompt|input) is too long/i;

export const TOOL_SUPPORT_ADVICE =
  'Set OPENAI_MODEL to a model that can. On Hugging Face, another provider may do (model:provider); llama.cpp needs --jinja.';
export const BASE_URL_ADVICE = 'Check OPENAI_BASE_URL, which usually ends in /v1.';

function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : messageOf(error);
}

function waitAdvice(headers: Headers | undefined): string {
  const value = headers?.get('retry-after') ?? '';
  const seconds = Math.ceil(Number(value) || (Date.parse(value) - Date.now()) / 1000);
  return seconds > 0 ? `Wait ${seconds} s` : 'Wait a minute';
}

function explainRefusal({ status, message, headers }: APIError, { baseUrl, model, key }: Endpoint): string {
  if ((status === 401 || status === 403) && !key) return `No key is set, and ${baseUrl} wants one. ${KEY_ADVICE}`;
  if (status === 401) return `${baseUrl} refused the key in ${key?.variable}. ${KEY_ADVICE}`;
  if (status === 402) return 'The account has no credit left. Add some, or use a model on your own computer.';
  if (status === 429)
    return `The rate limit or the quota is used up. ${waitAdvice(headers)}, and send the message again.`;
  if (status === 413 || TOO_LONG.test(message))
    return "The conversation and the tools do not fit in the model's context. Type /clear, offer fewer tools (--toolsets nxt-core), or load the model with a longer context.";
  if (NAMES_TOOLS.test(message) && REFUSES.test(message))
    return `${model} cannot call tools at this endpoint, so it cannot drive the robot. ${TOOL_SUPPORT_ADVICE}`;
  if (status === 403) return `The key in ${key?.variable} may not use ${model}. Check its permissions.`;
  if (status !== undefined && status >= 500) return `${baseUrl} is failing or not ready. Try again in a moment.`;
  if (/\bmodels?\b/i.test(message)) return `${baseUrl} did not accept a request for ${model}. Check OPENAI_MODEL.`;
  if (status === 404 || status === 405 || status === 200) return `${baseUrl} is no chat endpoint. ${BASE_URL_ADVICE}`;
  return `${baseUrl} did not complete the request. Try again, or type /clear first.`;
}

export function explainFailure(error: unknown, endpoint: Endpoint): ChatError {
  const { baseUrl, key } = endpoint;
  if (error instanceof ChatError) return error;
  if (error instanceof APIConnectionError) {
    return new ChatError(
      `No answer from ${baseUrl} (${rootCause(error)}). Check the network and OPENAI_BASE_URL, and for a model on your own computer that its server is started.`,
    );
  }
  if (error instanceof APIError) {
    // Some services quote the key that they refuse.
    const said = (key ? error.message.replaceAll(key.value, '<key>') : error.message).replace(/\s+/g, ' ');
    return new ChatError(`${explainRefusal(error, endpoint)}\nIt said: ${said.slice(0, LONGEST_DETAIL)}`);
  }
  if (error instanceof SyntaxError || error instanceof z.ZodError)
    return new ChatError(`What ${baseUrl} sent is no chat completion. ${BASE_URL_ADVICE}`);
  return new ChatError(`The reply broke off (${rootCause(error)}). Send the message again.`);
}
