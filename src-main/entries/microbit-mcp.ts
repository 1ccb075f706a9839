import { runMicrobitCommand } from '#main/mcp/microbit-command';

runMicrobitCommand();
