import { writeFileSync } from 'node:fs';
import { apiReference } from '#shared/behaviors/reference';
import { root } from './aliases';
import { toolReference } from './tool-reference';

writeFileSync(`${root}docs/tools.md`, toolReference());
writeFileSync(`${root}docs/behavior-api.md`, apiReference());
