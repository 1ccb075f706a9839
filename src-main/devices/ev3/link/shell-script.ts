// What the brick's `sh` is told. Reads and writes use only its built-in commands, so they start no process.
import type { Reply, Step } from './link';

/** What comes before it is a login script's output. */
export const READY = 'ev3-shell-ready';

export const PRELUDE = `
get() { for f; do { read -r v <"$f"; } 2>/dev/null && printf '=%s %s\\n' "$f" "$v"; done; return 0; }
put() { v=$1; shift; for f; do { printf '%s\\n' "$v" >"$f"; } 2>/dev/null || { echo "!$f"; return 1; }; done; }
try() { v=$1; shift; for f; do { printf '%s\\n' "$v" >"$f"; } 2>/dev/null; done; return 0; }
run() { "$@" </dev/null >/dev/null 2>&1 || { echo "!$1"; return 1; }; }
start() { ("$@" </dev/null >/dev/null 2>&1 &); }
moving=
trap 'try stop $moving' EXIT
trap exit HUP PIPE TERM
echo ${READY}
`;

/** The text comes on standard input, so no shell ever sees it. */
export const SPEAK_COMMAND = "bash -o pipefail -c 'espeak --stdin --stdout -b 1 -a 200 -s 130 | aplay -q'";

export const END_OF_REPLY = '.';

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const word = (text: string): string => (/^[\w./:=-]+$/.test(text) ? text : quoted(text));
const pattern = (path: string): string => path.replaceAll(/[^*]+/g, word);

function formatStep(step: Step): string {
  if ('read' in step) return `get ${pattern(step.read)}`;
  if ('write' in step) return `${step.mayFail ? 'try' : 'put'} ${word(String(step.value))} ${pattern(step.write)}`;
  if ('run' in step) return `${step.inBackground ? 'start' : 'run'} ${step.run.map(word).join(' ')}`;
  return `moving=${quoted(step.stopOnHangUp.join(' '))}`;
}

/** One line, which the shell runs only once all of it has arrived. */
export function formatRequest(steps: Step[]): string {
  return `{ ${steps.map(formatStep).join(' && ') || ':'}; echo ${END_OF_REPLY}; }\n`;
}

export function parseReply(lines: string[]): Reply {
  const reply: Reply = { files: new Map() };
  for (const line of lines) {
    const [, path, value = ''] = /^=(\S+) (.*)$/s.exec(line) ?? [];
    if (path) reply.files.set(path, value);
    else if (line.startsWith('!')) reply.failed = line.slice(1);
  }
  return reply;
}

/** What the steps change, as commands that a person could type on the brick. */
export function describeSteps(steps: Step[]): string {
  const describe = (step: Step): string[] => {
    if ('write' in step) return [`echo ${word(String(step.value))} | tee ${pattern(step.write)}`];
    return 'run' in step ? [step.run.map(word).join(' ')] : [];
  };
  return steps.flatMap(describe).join('\n');
}
