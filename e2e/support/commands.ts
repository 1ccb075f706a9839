import { ROOT, runToEnd, type Env } from './sandbox';

/** Runs a tool in the checkout, and gives its output. */
export async function runOrFail(command: string, args: string[], env: Env = {}): Promise<string> {
  const { code, stdout, stderr } = await runToEnd(command, args, { cwd: ROOT, env: { ...process.env, ...env } });
  if (code < 0 && !stderr)
    throw new Error(`${command} did not run. See .ci/run for the packages that these tests need.`);
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${code}:\n${stdout}${stderr}`);
  return stdout;
}
