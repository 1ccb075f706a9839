import type { Control } from '../control';

/** Ends `control` once any of its motors has turned `maxDegrees` from where it is now. */
export function withTravelBound(control: Control, maxDegrees: number): Control {
  const starts = control.channels.map((channel) => ({ channel, position: channel.position }));
  return {
    channels: control.channels,
    axes: control.axes,
    pauseMs: control.pauseMs,
    step: (timing) =>
      starts.some(({ channel, position }) => Math.abs(channel.position - position) >= maxDegrees)
        ? { reason: 'max_ticks_reached', note: `It gave up after ${maxDegrees} degrees.` }
        : control.step(timing),
  };
}
