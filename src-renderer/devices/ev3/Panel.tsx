import { useEffect, useState, type ReactElement } from 'react';
import type { ToolOutput } from '#shared/catalog';
import { EmptyState } from '../../app/EmptyState';
import { ROUTINE, tryTool } from '../../live/requests';
import { useLive } from '../../live/store';
import { Cockpit } from './Cockpit';
import { ConnectForm } from './ConnectForm';

export default function Panel(): ReactElement {
  const hubId = useLive(({ state }) => state?.hubId);
  const view = useLive(({ state }) => state?.ev3);
  const isShowing = view?.shown !== undefined;
  const [suggested, setSuggested] = useState<ToolOutput<'ev3_suggest_login'>>();
  useEffect(() => {
    // This also has the hub load the device. A damaged file of host keys is reported by Connect.
    if (hubId)
      void tryTool('ev3_suggest_login', {}, ROUTINE).then(({ result }) =>
        setSuggested(result ?? { address: '', user: '' }),
      );
  }, [hubId, isShowing]);
  if (view?.shown) return <Cockpit key={view.shown.address} brick={view.shown} connected={view.connected} />;
  if (!view || !suggested) return <EmptyState title="Loading" />;
  return <ConnectForm suggested={suggested} connected={view.connected} />;
}
