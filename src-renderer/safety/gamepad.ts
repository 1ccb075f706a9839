import { stop } from './stop';

export const GAMEPAD_POLL_MS = 16;
/** In the standard layout of the Gamepad API. */
const BUTTONS = { b: 1, up: 12, down: 13, left: 14, right: 15 };

/** Pedals and flight sticks have other layouts, with axes that rest at one end. */
export const findGamepad = (): Gamepad | undefined =>
  navigator.getGamepads().find((found) => found?.mapping === 'standard') ?? undefined;
export const isPressed = (gamepad: Gamepad | undefined, name: keyof typeof BUTTONS): boolean =>
  gamepad?.buttons[BUTTONS[name]]?.pressed ?? false;

export function listenForGamepadStop(): void {
  let wasPressed = false;
  setInterval(() => {
    const isDown = isPressed(findGamepad(), 'b');
    if (isDown && !wasPressed) stop();
    wasPressed = isDown;
  }, GAMEPAD_POLL_MS);
}
