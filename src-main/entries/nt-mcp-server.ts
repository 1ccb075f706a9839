import { Command } from 'commander';
import { VERSION } from '#shared/product';
import { serveToolset } from '#main/mcp/command';

new Command('nt-mcp-server')
  .description('Serve the NetworkTables tools over stdio. It reads NT_RECORDINGS_DIR and NT_SERVER.')
  .version(VERSION)
  .parse(process.argv, { from: 'node' });
serveToolset('networktables');
