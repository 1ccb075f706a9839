import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { toolOf, useRobotKind } from '../robot/kind';
import { Jog } from './jog';

/** A jog that ends with its component, and when the window loses the focus. */
export function useJog(): Jog {
  const tool = toolOf(useRobotKind(), 'jog');
  const [jog] = useState(() => new Jog(tool));
  useWindowEvent('blur', () => jog.set(undefined));
  useEffect(() => () => jog.set(undefined), [jog]);
  return jog;
}
