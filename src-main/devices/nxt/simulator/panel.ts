import { ButtonMap, Screen, UiMap } from '../protocol/io-map';
import { drawLines } from '../protocol/screen';

/** The screen and the buttons, as their IO maps show them. */
export class Panel {
  readonly display = Buffer.alloc(Screen.offset + Screen.bytes);
  readonly buttons = Buffer.alloc(ButtonMap.bytes);
  readonly ui = Buffer.alloc(UiMap.flags + 1);

  /** Shows the idle screen, unless a host has taken the screen over. */
  repaint(name: string): void {
    if (this.ui[UiMap.flags] === UiMap.takeOver) return;
    drawLines([name.replaceAll(/[^ -~]/g, '?'), '', '', ' Simulated brick']).copy(this.display, Screen.offset);
  }

  /** Buttons count in the order exit, right, left, enter. */
  setButton(index: number, isDown: boolean): void {
    this.buttons[ButtonMap.states + index] = isDown ? ButtonMap.down : 0;
    const counter = index * ButtonMap.countBytes;
    if (isDown) this.buttons[counter] = this.buttons.readUInt8(counter) + 1;
  }
}
