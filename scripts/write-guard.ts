// The compiled guard is kept in the repository, so that nobody else needs the compiler.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileGuard, GUARD_FOLDER } from './nbc';

const compiled = { base64: compileGuard().toString('base64') };
writeFileSync(join(GUARD_FOLDER, 'compiled.json'), `${JSON.stringify(compiled, null, 2)}\n`);
