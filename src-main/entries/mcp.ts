import { runMcpCommand } from '#main/mcp/command';

runMcpCommand('robot-nxt-control-mcp');
