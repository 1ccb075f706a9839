import { Command, Option } from 'commander';
import { ADDRESS_FORMS } from '#shared/devices/microbit/address';
import { describePort, isLikelyMicrobit, usbIdOf, type SerialPortInfo } from '#shared/devices/microbit/serial-ports';
import { formatError } from '#shared/errors';
import { VERSION } from '#shared/product';
import { serveToolset } from '#main/mcp/command';
import { listSerialPorts } from '#main/platform/serial';
import { useMicrobitPort } from './microbit-port';

export function describePorts(ports: SerialPortInfo[]): string {
  const likely = ports.filter(isLikelyMicrobit);
  const line = (port: SerialPortInfo): string => `  ${port.path} - ${describePort(port)}`;
  const withId = (port: SerialPortInfo): string => `${line(port)}\n    Hardware ID: USB VID:PID=${usbIdOf(port)}`;
  const marked = (port: SerialPortInfo): string => line(port) + (likely.includes(port) ? ' ⭐' : '');
  const [first, second] = likely;
  return [
    'Available Serial Ports:',
    ...(first ? [['Likely micro:bit devices:', ...likely.map(withId)].join('\n')] : []),
    [`All serial ports (${ports.length} found):`, ...ports.map(marked)].join('\n'),
    first
      ? `Recommended: Use ${first.path} for your micro:bit. ${second ? 'With several, --port is needed.' : 'It is found without --port.'}`
      : 'No micro:bit was found. Plug one in with a USB cable that carries data, or try --port sim.',
  ].join('\n\n');
}

export function runMicrobitCommand(): void {
  new Command('microbit-mcp')
    .description('An MCP server for the BBC micro:bit, over stdio.')
    .version(VERSION)
    .addOption(new Option('-p, --port <port>', `${ADDRESS_FORMS} (default: found by its USB id)`).env('MICROBIT_PORT'))
    .option('--list-ports', 'list the serial ports, mark the likely micro:bits, and exit')
    .action(async ({ port, listPorts }: { port?: string; listPorts?: boolean }) => {
      if (listPorts) return console.log(describePorts(await listSerialPorts()));
      useMicrobitPort(port);
      serveToolset('microbit');
    })
    .parseAsync(process.argv, { from: 'node' })
    .catch((error: unknown) => {
      console.error(formatError(error));
      process.exitCode = 1;
    });
}
