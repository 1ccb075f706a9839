import type { ReactElement } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Lane } from '#shared/catalog/channels';
import { preciseTime } from '../app/format';
import { useHistory } from './history';
import { colorOf, formatValue, type Scheme } from './lanes';
import { markersWithin } from './markers';
import { rangeOfView, samplesOf, useView, isSimulatedIn, type View } from './view';

/** How near the cursor has to be to a marker, as a share of the width. */
const MARKER_REACH = 0.005;
const MARKERS_NAMED = 3;

/** The time at the cursor, or else at the right edge. */
function timeOf(view: View): number {
  return rangeOfView(view).to - (1 - (view.cursor ?? 1)) * view.spanMs;
}

export function LaneLegend({ lane, scheme }: { lane: Lane; scheme: Scheme }): ReactElement {
  const view = useView();
  const values = useHistory(
    useShallow(() => lane.channels.map(({ name }) => samplesOf(view).valueWhen(name, timeOf(view)))),
  );
  const isSimulated = useHistory(
    useShallow(() => lane.channels.map(({ name }) => isSimulatedIn(view, name, samplesOf(view).rowWhen(timeOf(view))))),
  );
  return (
    <dl className="legend">
      {lane.channels.map(({ name, label }, index) => (
        <div key={name}>
          <dt title={label} style={{ borderColor: colorOf(name, lane, scheme) }}>
            {label}
          </dt>
          <dd>
            {isSimulated[index] && <abbr title="Simulated">sim </abbr>}
            {formatValue(values[index], lane.quantity)}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function MarkerLegend(): ReactElement {
  const view = useView();
  const at = useHistory(() => timeOf(view));
  const reach = view.spanMs * MARKER_REACH;
  const markers =
    view.cursor === undefined ? [] : markersWithin({ from: at - reach, to: at + reach }).slice(0, MARKERS_NAMED);
  return (
    <div className="legend">
      {markers.map(({ id, action, caller }) => (
        <p key={id}>
          <b>{action}</b> · {caller}
        </p>
      ))}
      <time>{preciseTime.format(at)}</time>
    </div>
  );
}
