import { useEffect, useRef, type ReactElement } from 'react';
import { useBrick } from '../live/store';

const WIDTH = 100;
const HEIGHT = 64;
/** Drawn large and scaled down, so that pixels keep one size at any width. */
const SCALE = 4;
const INK = '#1c2419';

export function ScreenMirror(): ReactElement {
  const screen = useBrick((brick) => brick.screen);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.reset();
    context.fillStyle = INK;
    // Each byte is eight pixels of a column, lowest bit on top.
    Uint8Array.fromBase64(screen ?? '').forEach((byte, index) => {
      for (let bit = 0; bit < 8; bit++) {
        if ((byte >> bit) & 1)
          context.fillRect((index % WIDTH) * SCALE, (Math.floor(index / WIDTH) * 8 + bit) * SCALE, SCALE, SCALE);
      }
    });
  }, [screen]);
  return (
    <canvas ref={canvas} width={WIDTH * SCALE} height={HEIGHT * SCALE} role="img" aria-label="The brick's screen" />
  );
}
