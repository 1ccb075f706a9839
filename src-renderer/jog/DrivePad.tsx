import './jog.css';
import { Paper, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactElement, type ReactNode } from 'react';
import { usePreferences } from '../app/preferences';
import { useIsLatched } from '../live/store';
import { CENTRE, driveCommand, isDriveKey, stickOfAxes, stickOfKeys, type Stick, type Wheels } from './steering';
import { useGamepad } from './use-gamepad';
import { useJog } from './use-jog';

/** Full speed is reached before the rim, where the arrows are. */
const REACH = 0.75;

function stickOfPointer({ currentTarget, clientX, clientY }: PointerEvent): Stick {
  const { left, top, width } = currentTarget.getBoundingClientRect();
  const radius = width / 2;
  return stickOfAxes((clientX - left - radius) / radius / REACH, (top + radius - clientY) / radius / REACH);
}

/** Keys work only while it has the focus, so that typing into the wrong window drives nothing. */
export function DrivePad({ profile, children }: { profile: Wheels; children: ReactNode }): ReactElement {
  const isLatched = useIsLatched();
  const [stick, setStick] = useState(CENTRE);
  const keys = useRef(new Set<string>());
  const pointer = useRef<number>(undefined);
  const jog = useJog();
  // Its own, so that letting go of the pad does not count for a stick that is still held.
  const gamepadJog = useJog();
  const steer = (to: Stick, by = jog): void => {
    // While STOP is latched the hub refuses, after which the jog waits to be let go.
    by.set(driveCommand(to, usePreferences.getState().jogSpeed, profile));
    setStick(to);
  };
  const letGo = (): void => {
    keys.current.clear();
    pointer.current = undefined;
    steer(CENTRE);
  };
  useWindowEvent('blur', letGo);
  const hasGamepad = useGamepad((to) => steer(to, gamepadJog));

  const onKey = (event: KeyboardEvent): void => {
    if (!isDriveKey(event.code)) return;
    event.preventDefault();
    const isDown = event.type === 'keydown';
    if (isDown && (event.repeat || event.ctrlKey || event.metaKey || event.altKey)) return;
    keys.current[isDown ? 'add' : 'delete'](event.code);
    steer(stickOfKeys(keys.current));
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture((pointer.current = event.pointerId));
    steer(stickOfPointer(event));
  };
  const move = (event: PointerEvent): void => {
    if (event.pointerId !== pointer.current) return;
    const isInWindow = document.elementFromPoint(event.clientX, event.clientY) !== null;
    if (isInWindow && event.buttons === 1) steer(stickOfPointer(event));
    else letGo();
  };
  const reach = 100 / Math.max(1, Math.hypot(stick.right, stick.forward));
  return (
    <Paper p="sm" className="drive">
      <div
        className="drive-pad"
        role="application"
        tabIndex={0}
        aria-label="Drive pad"
        aria-describedby="drive-hint"
        aria-disabled={isLatched}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={letGo}
        onLostPointerCapture={letGo}
        onKeyDown={onKey}
        onKeyUp={onKey}
        onBlur={letGo}
      >
        {[ChevronUp, ChevronLeft, ChevronRight, ChevronDown].map((Arrow, index) => (
          <Arrow key={index} size={20} aria-hidden />
        ))}
        <span style={{ translate: `${stick.right * reach}% ${-stick.forward * reach}%` }} />
      </div>
      {children}
      <Text id="drive-hint" fz={11} lh={1.3} c="dimmed" ta="center">
        {hasGamepad
          ? 'Gamepad: the left stick drives, and B is STOP.'
          : 'Drag, or click it and use the arrow keys or WASD.'}
      </Text>
    </Paper>
  );
}
