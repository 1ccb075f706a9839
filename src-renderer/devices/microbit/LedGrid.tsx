import { useState, type CSSProperties, type KeyboardEvent, type ReactElement } from 'react';
import { SIDE } from '#shared/devices/microbit/board';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };

/** One stop for Tab, with the arrow keys inside. */
export function LedGrid({ pixels, onToggle }: { pixels: string; onToggle: (index: number) => void }): ReactElement {
  const [focused, setFocused] = useState(0);
  const move = (event: KeyboardEvent<HTMLElement>): void => {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll('button')[focused + step]?.focus();
  };
  return (
    <div className="microbit-leds" role="group" aria-label="LEDs" onKeyDown={move}>
      {pixels.split('').map((level, index) => (
        <button
          key={index}
          type="button"
          aria-label={`Row ${Math.floor(index / SIDE) + 1}, column ${(index % SIDE) + 1}`}
          aria-pressed={level !== '0'}
          tabIndex={index === focused ? 0 : -1}
          style={{ '--level': level } as CSSProperties}
          onFocus={() => setFocused(index)}
          onClick={() => onToggle(index)}
        />
      ))}
    </div>
  );
}
