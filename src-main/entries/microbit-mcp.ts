import { runMicrobitCommand } from '#main/cli/microbit-mcp';

runMicrobitCommand();
