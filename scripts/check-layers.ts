// Runs dependency-cruiser, which on its own reports success even when it found nothing to check.
import { cruise, format } from 'dependency-cruiser';
import extractOptions from 'dependency-cruiser/config-utl/extract-depcruise-options';
import extractTsConfig from 'dependency-cruiser/config-utl/extract-ts-config';

const FOLDERS = ['src-main', 'src-renderer', 'src-shared'];

const options = await extractOptions('./.dependency-cruiser.cjs');
const { output } = await cruise(
  FOLDERS,
  options,
  { alias: { '#shared': `${process.cwd()}/src-shared`, '#main': `${process.cwd()}/src-main` } },
  { tsConfig: extractTsConfig('tsconfig.json') },
);
if (typeof output === 'string') throw new Error(output);

const unread = FOLDERS.filter((folder) => !output.modules.some(({ source }) => source.startsWith(folder)));
if (unread.length > 0) throw new Error(`dependency-cruiser read no module in ${unread.join(', ')}`);

const report = await format(output, { outputType: 'err' });
console.log(report.output);
process.exitCode = report.exitCode;
