import { behaviorTools, editorTools } from './behavior-tools';
import { nxtTools } from './nxt';
import { windowTools } from './nxt/window-tools';

/** The tools that a hub starts with. The rest of the catalog is loaded by the first call that needs it. */
export const CORE_TOOLS = { nxt: { ...nxtTools, ...windowTools }, behaviors: { ...behaviorTools, ...editorTools } };
