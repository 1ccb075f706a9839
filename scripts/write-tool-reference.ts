import { writeFileSync } from 'node:fs';
import { root } from './aliases';
import { toolReference } from './tool-reference';

writeFileSync(`${root}docs/tools.md`, toolReference());
