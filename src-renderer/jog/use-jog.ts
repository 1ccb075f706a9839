import { useWindowEvent } from '@mantine/hooks';
import { createContext, use, useEffect, useState } from 'react';
import { Jog } from './jog';
import type { JogTool } from './leash';

/** Which brick the controls inside it drive. */
export const JogToolContext = createContext<JogTool>('jog');

/** A jog that ends with its component, and when the window loses the focus. */
export function useJog(): Jog {
  const tool = use(JogToolContext);
  const [jog] = useState(() => new Jog(tool));
  useWindowEvent('blur', () => jog.set(undefined));
  useEffect(() => () => jog.set(undefined), [jog]);
  return jog;
}
