import { Command } from 'commander';
import { VERSION } from '#shared/product';
import { serveToolset } from '#main/mcp/command';

new Command('nx-mcp')
  .description(
    'The Siemens NX tools, as an MCP server on stdio. Set NX_MCP_WORKSPACE, and NX_MCP_BACKEND=builtin to do without NX.',
  )
  .version(VERSION)
  .action(() => serveToolset('siemens-nx'))
  .parse(process.argv, { from: 'node' });
