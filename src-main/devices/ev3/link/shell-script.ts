// What the brick's `sh` is told. Reads and writes use only its built-in commands, so they start no process.
import type { Reply, Step } from './link';

export const END_OF_REPLY = '.';

/** What comes before it is a login script's output. */
export const READY = 'ev3-shell-ready';

/** A reply is gathered and sent whole, since each packet costs the brick an encryption. */
export const PRELUDE = `
exec 2>/dev/null
reply= moving= newline='
'
get() { for f; do read -r v <"$f" && reply="$reply=$f $v$newline"; done; return 0; }
pick() { while read -r v; do case $v in "$1"*) reply="$reply=$2 \${v#"$1"}$newline";; esac; done <"$2"; return 0; }
fail() { reply="$reply!$1$newline"; return 1; }
put() { v=$1; shift; for f; do printf '%s\\n' "$v" >"$f" || fail "$f" || return; done; }
try() { v=$1; shift; for f; do printf '%s\\n' "$v" >"$f"; done; return 0; }
run() { "$@" </dev/null >/dev/null || fail "$1"; }
start() { ("$@" </dev/null >/dev/null &); }
answer() { printf '%s${END_OF_REPLY}\\n' "$reply"; reply=; }
trap 'try stop $moving' EXIT
trap exit HUP PIPE TERM
trap : INT
echo ${READY}
`;

/** The text comes on standard input, so no shell ever sees it. */
export const SPEAK_COMMAND = "bash -o pipefail -c 'espeak --stdin --stdout -b 1 -a 200 -s 130 | aplay -q'";

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const word = (text: string): string => (/^[\w./:=-]+$/.test(text) ? text : quoted(text));
const pattern = (path: string): string => path.replaceAll(/[^*]+/g, word);

function formatStep(step: Step): string {
  if ('read' in step) return step.key ? `pick ${word(step.key)} ${word(step.read)}` : `get ${pattern(step.read)}`;
  if ('write' in step) return `${step.mayFail ? 'try' : 'put'} ${word(String(step.value))} ${pattern(step.write)}`;
  if ('run' in step) return `${step.inBackground ? 'start' : 'run'} ${step.run.map(word).join(' ')}`;
  // Not SIGTERM, of which beep may die with its tone still on.
  if ('interrupt' in step) return `{ kill -INT -${step.interrupt} || :; }`;
  return `moving=${quoted(step.stopOnHangUp.join(' '))}`;
}

/** One line, which the shell runs only once all of it has arrived. */
export function formatRequest(steps: Step[]): string {
  return `{ ${steps.map(formatStep).join(' && ') || ':'}; answer; }\n`;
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
