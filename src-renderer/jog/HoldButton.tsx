import type { LucideIcon } from 'lucide-react';
import type { KeyboardEvent, PointerEvent, ReactElement } from 'react';
import { IconButton } from '../app/IconButton';
import { useIsLatched } from '../live/store';
import type { JogCommand } from './jog';
import { useJog } from './use-jog';

const isPress = ({ key }: KeyboardEvent): boolean => key === ' ' || key === 'Enter';

/** Runs while it is held, by pointer, Space or Enter. */
export function HoldButton({
  command,
  ...button
}: {
  command: JogCommand;
  icon: LucideIcon;
  label: string;
}): ReactElement {
  const jog = useJog();
  const isLatched = useIsLatched();
  const hold = (): void => {
    jog.set(undefined);
    if (!isLatched) jog.set(command);
  };
  const letGo = (): void => jog.set(undefined);
  const press = (event: PointerEvent): void => {
    // A finger is captured by default, and would then never leave.
    if (event.target instanceof Element) event.target.releasePointerCapture(event.pointerId);
    if (event.button === 0) hold();
  };
  return (
    <IconButton
      {...button}
      variant="light"
      flex={1}
      style={{ touchAction: 'none' }}
      // A disabled button would not hear of the release.
      data-disabled={isLatched || undefined}
      aria-disabled={isLatched}
      onPointerDown={press}
      onPointerUp={letGo}
      onPointerMove={({ buttons, pointerType }) => pointerType === 'mouse' && buttons > 1 && letGo()}
      onPointerLeave={letGo}
      onPointerCancel={letGo}
      onKeyDown={(event) => isPress(event) && !event.repeat && hold()}
      onKeyUp={(event) => isPress(event) && letGo()}
      onBlur={letGo}
    />
  );
}
