import { afterAll, beforeAll, describe } from 'vitest';
import { builtinSuite } from '../siemens-nx/builtin.suite';
import { modellingSuite } from '../siemens-nx/modelling.suite';
import { BUILTIN, EXPERIMENTAL, Studio } from '../siemens-nx/studio';
import { workflowSuite } from '../siemens-nx/workflow.suite';
import { Sandbox } from '../support/sandbox';

const sandbox = new Sandbox();
let nx: Studio;
beforeAll(async () => void (nx = await Studio.open(sandbox, { ...BUILTIN, ...EXPERIMENTAL })));
afterAll(() => sandbox.close());

describe('the workflow', () => {
  workflowSuite('builtin', () => ({ nx, sandbox }));
});
describe('the experimental tools', () => {
  modellingSuite(() => nx);
});
describe('its own', () => {
  builtinSuite(() => ({ nx, sandbox }));
});
