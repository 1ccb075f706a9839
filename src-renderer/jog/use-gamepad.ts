import { useEffect, useEffectEvent, useState } from 'react';
import { stop } from '../safety/stop';
import { CENTRE, isCentred, stickOfAxes, type Stick } from './steering';

const POLL_MS = 16;
/** In the standard layout of the Gamepad API. */
const BUTTONS = { b: 1, up: 12, down: 13, left: 14, right: 15 };

function stickOf({ axes: [x = 0, y = 0], buttons }: Gamepad): Stick {
  const pressed = (name: keyof typeof BUTTONS): number => Number(buttons[BUTTONS[name]]?.pressed ?? false);
  const cross = { right: pressed('right') - pressed('left'), forward: pressed('up') - pressed('down') };
  return isCentred(cross) ? stickOfAxes(x, -y) : cross;
}

/** Reports the left stick or the cross of the first gamepad, while the window has the focus. Gives whether there is one. */
export function useGamepad(onStick: (stick: Stick) => void): boolean {
  const [isConnected, setConnected] = useState(false);
  const report = useEffectEvent(onStick);
  useEffect(() => {
    // A stick that is stuck, or lies under something, must not drive off when the page opens.
    let wasSeenCentred = false;
    let wasStopPressed = false;
    let last = CENTRE;
    const timer = setInterval(() => {
      // Pedals and flight sticks have other layouts, with axes that rest at one end.
      const gamepad = navigator.getGamepads().find((found) => found?.mapping === 'standard');
      setConnected(Boolean(gamepad));
      const isStopPressed = gamepad?.buttons[BUTTONS.b]?.pressed ?? false;
      if (isStopPressed && !wasStopPressed) stop();
      wasStopPressed = isStopPressed;

      const held = gamepad && document.hasFocus() ? stickOf(gamepad) : undefined;
      wasSeenCentred = held !== undefined && (wasSeenCentred || isCentred(held));
      const stick = held && wasSeenCentred ? held : CENTRE;
      if (stick.right !== last.right || stick.forward !== last.forward) report((last = stick));
    }, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return isConnected;
}
