import { screen, type BrowserWindow, type Rectangle } from 'electron';
import * as z from 'zod';
import { clamp } from '#shared/numbers';
import { readDocument, writeDocument } from '#main/platform/document';
import type { Store } from '#main/platform/store';

const FILE = 'window.json';
const FORMAT = {
  version: 1,
  schema: z.object({
    x: z.int(),
    y: z.int(),
    width: z.int().positive(),
    height: z.int().positive(),
    isMaximized: z.boolean(),
  }),
};
const FIRST_SIZE = { width: 1280, height: 800 };

export type WindowState = Partial<Rectangle> & { isMaximized?: boolean };

/** Always wholly on a screen, since the one that it was on may be gone, and STOP is in its far corner. */
export async function loadWindowState(store: Store): Promise<WindowState> {
  const saved = await readDocument(store, FILE, FORMAT).catch(() => undefined);
  const area = (saved ? screen.getDisplayMatching(saved) : screen.getPrimaryDisplay()).workArea;
  const width = Math.min((saved ?? FIRST_SIZE).width, area.width);
  const height = Math.min((saved ?? FIRST_SIZE).height, area.height);
  if (!saved) return { width, height };
  const x = clamp(saved.x, area.x, area.x + area.width - width);
  return { ...saved, width, height, x, y: clamp(saved.y, area.y, area.y + area.height - height) };
}

export async function saveWindowState(store: Store, window: BrowserWindow): Promise<void> {
  if (window.isDestroyed()) return;
  await writeDocument(store, FILE, FORMAT, { ...window.getNormalBounds(), isMaximized: window.isMaximized() });
}
