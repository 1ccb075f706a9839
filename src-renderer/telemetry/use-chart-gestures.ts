import { useEffect, useRef, type ComponentProps, type KeyboardEvent, type PointerEvent, type RefObject } from 'react';
import { clamp } from '#shared/numbers';
import { scrollBy, togglePause, useView, zoomTo } from './view';

const ZOOM_STEP = 1.5;
const CURSOR_STEP = 0.01;
/** A click with a shaky hand does not pause the chart. */
const DRAG_FROM_PX = 4;

function zoomBy(factor: number): void {
  const { spanMs, cursor } = useView.getState();
  zoomTo(spanMs * factor, cursor);
}

function moveCursor(by: number): void {
  useView.setState(({ cursor = 1 }) => ({ cursor: clamp(cursor + by, 0, 1) }));
}

const KEYS: Record<string, (isShifted: boolean) => void> = {
  ArrowLeft: (isShifted) => (isShifted ? moveCursor(-CURSOR_STEP) : scrollBy(-0.1)),
  ArrowRight: (isShifted) => (isShifted ? moveCursor(CURSOR_STEP) : scrollBy(0.1)),
  '+': () => zoomBy(1 / ZOOM_STEP),
  '=': () => zoomBy(1 / ZOOM_STEP),
  '-': () => zoomBy(ZOOM_STEP),
  ' ': togglePause,
  Escape: () => useView.setState({ cursor: undefined }),
};

/** `area` lies exactly over the time range that is shown. Gives the properties of the chart's frame. */
export function useChartGestures(area: RefObject<HTMLElement | null>): ComponentProps<'div'> {
  const frame = useRef<HTMLDivElement>(null);
  const drag = useRef<{ x: number; hasBegun: boolean }>(undefined);

  // React's own wheel listener is passive, and could not keep the page from scrolling.
  useEffect(() => {
    const element = frame.current;
    const onWheel = (event: WheelEvent): void => {
      const hasMoreLanes = element && element.scrollHeight > element.clientHeight;
      const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
      if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)) scrollBy(sideways / 1000);
      else if (event.ctrlKey || !hasMoreLanes) zoomBy(ZOOM_STEP ** (event.deltaY / 120));
      else return;
      event.preventDefault();
    };
    element?.addEventListener('wheel', onWheel, { passive: false });
    return () => element?.removeEventListener('wheel', onWheel);
  }, []);

  const point = ({ clientX, buttons }: PointerEvent): void => {
    const { left = 0, width = 1 } = area.current?.getBoundingClientRect() ?? {};
    const share = (clientX - left) / width;
    useView.setState({ cursor: share >= 0 && share <= 1 ? share : undefined });
    const from = drag.current;
    if (buttons !== 1 || !from || (!from.hasBegun && Math.abs(clientX - from.x) < DRAG_FROM_PX)) return;
    drag.current = { x: clientX, hasBegun: true };
    scrollBy((from.x - clientX) / width);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const act = KEYS[event.key];
    if (!act) return;
    event.preventDefault();
    act(event.shiftKey);
  };
  return {
    ref: frame,
    onKeyDown,
    onPointerMove: point,
    onPointerDown: ({ clientX }) => (drag.current = { x: clientX, hasBegun: false }),
    onPointerUp: () => (drag.current = undefined),
    onPointerLeave: () => {
      drag.current = undefined;
      useView.setState({ cursor: undefined });
    },
  };
}
