import { runPowerShell } from './powershell';

const TIMEOUT_MS = 5000;
const DETACHED_PROCESS = 8;

const SCRIPT = [
  "$variables = [string[]](Get-ChildItem Env: | ForEach-Object { $_.Name + '=' + $_.Value });",
  '$startup = New-CimInstance -CimClass (Get-CimClass -ClassName Win32_ProcessStartup) -ClientOnly',
  `-Property @{ CreateFlags = ${DETACHED_PROCESS}; EnvironmentVariables = $variables };`,
  'exit (Invoke-CimMethod -ClassName Win32_Process -MethodName Create -Arguments',
  '@{ CommandLine = $env:ROBOT_START_LINE; CurrentDirectory = $env:ROBOT_START_FOLDER;',
  'ProcessStartupInformation = $startup }).ReturnValue',
].join(' ');

/** The program and its arguments are paths of files, and flags, so none has a quote or ends in a backslash. */
export interface Command {
  program: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** Has a service of Windows start the program, which puts it outside the caller's job. False if that cannot be done. */
export async function startThroughWmi({ program, args, cwd, env }: Command): Promise<boolean> {
  // Only Windows has this variable.
  const { SystemRoot } = process.env;
  if (!SystemRoot) return false;
  const line = [program, ...args].map((word) => `"${word}"`).join(' ');
  const variables = { ...env, ROBOT_START_LINE: line, ROBOT_START_FOLDER: cwd };
  return runPowerShell(SystemRoot, SCRIPT, variables, TIMEOUT_MS).then(
    () => true,
    () => false,
  );
}
