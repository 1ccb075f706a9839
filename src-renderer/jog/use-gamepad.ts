import { useEffect, useEffectEvent, useState } from 'react';
import { useLive } from '../live/store';
import { findGamepad, GAMEPAD_POLL_MS, isPressed } from '../safety/gamepad';
import { CENTRE, isCentred, stickOfAxes, type Stick } from './steering';

function stickOf(gamepad: Gamepad): Stick {
  const [x = 0, y = 0] = gamepad.axes;
  const cross = {
    right: Number(isPressed(gamepad, 'right')) - Number(isPressed(gamepad, 'left')),
    forward: Number(isPressed(gamepad, 'up')) - Number(isPressed(gamepad, 'down')),
  };
  return isCentred(cross) ? stickOfAxes(x, -y) : cross;
}

const mayDrive = (): boolean =>
  document.hasFocus() && !useLive.getState().state?.latched && !document.querySelector('[aria-modal=true]');

/** Reports the left stick or the cross of the first gamepad, while it may drive. Gives whether there is one. */
export function useGamepad(onStick: (stick: Stick) => void): boolean {
  const [isConnected, setConnected] = useState(false);
  const report = useEffectEvent(onStick);
  useEffect(() => {
    // A stick that is stuck, or lies under something, must not drive off when the page opens or STOP is released.
    let wasSeenCentred = false;
    let last = CENTRE;
    const timer = setInterval(() => {
      const gamepad = findGamepad();
      setConnected(Boolean(gamepad));
      const held = gamepad && mayDrive() ? stickOf(gamepad) : undefined;
      wasSeenCentred = held !== undefined && (wasSeenCentred || isCentred(held));
      const stick = held && wasSeenCentred ? held : CENTRE;
      if (stick.right !== last.right || stick.forward !== last.forward) report((last = stick));
    }, GAMEPAD_POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return isConnected;
}
