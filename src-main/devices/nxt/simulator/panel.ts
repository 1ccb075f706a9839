import { ButtonMap, Screen, UiMap } from '../protocol/io-map';
import { drawLines } from '../protocol/screen';

/** In the order of the firmware's map. */
export const Button = { exit: 0, right: 1, left: 2, enter: 3 } as const;

/** The screen and the buttons, as their IO maps show them. */
export class Panel {
  readonly display = Buffer.alloc(Screen.offset + Screen.bytes);
  readonly buttons = Buffer.alloc(ButtonMap.bytes);
  readonly ui = Buffer.alloc(UiMap.button + 1);
  #hasProgramDrawn = false;

  /** Shows the idle screen, unless a host or a program has taken the screen over. */
  repaint(name: string): void {
    if (this.#hasProgramDrawn || this.ui[UiMap.flags] === UiMap.takeOver) return;
    drawLines([name.replaceAll(/[^ -~]/g, '?'), '', '', ' Simulated brick']).copy(this.display, Screen.offset);
  }

  drawForProgram(lines: string[]): void {
    this.#hasProgramDrawn = true;
    drawLines(lines).copy(this.display, Screen.offset);
  }

  backToMenus(name: string): void {
    this.#hasProgramDrawn = false;
    this.ui.fill(0);
    this.repaint(name);
  }

  isDown(index: number): boolean {
    return this.buttons[ButtonMap.states + index] === ButtonMap.down;
  }

  setButton(index: number, isDown: boolean): void {
    this.buttons[ButtonMap.states + index] = isDown ? ButtonMap.down : 0;
    const counter = index * ButtonMap.countBytes;
    if (isDown) this.buttons[counter] = this.buttons.readUInt8(counter) + 1;
  }
}
