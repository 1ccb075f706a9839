import { runCli } from '#main/cli/program';

runCli();
