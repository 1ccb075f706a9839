import { useEffect, useState } from 'react';
import type { Orientation } from '#shared/devices/siemens-nx/geometry';
import { ROUTINE, tryTool, type ToolReply } from '../../live/requests';
import { useLive } from '../../live/store';

/** Lets a burst of changes pass, so that the panel does not hold up whoever is modelling. */
const SETTLE_MS = 120;
/** NX can be started or stopped at any time, and tells nobody. */
const BRIDGE_POLL_MS = 3000;

/** The part of whoever modelled last. The old one stays until the new one has come. */
export function useLook(orientation: Orientation): ToolReply<'nx_window_look'> {
  const hubId = useLive(({ state }) => state?.hubId);
  const revision = useLive(({ state }) => state?.['siemens-nx']?.revision ?? 0);
  const [reply, setReply] = useState<ToolReply<'nx_window_look'>>({});
  useEffect(() => {
    let isCurrent = true;
    const look = async (): Promise<void> => {
      const next = await tryTool('nx_window_look', { orientation }, ROUTINE);
      if (!isCurrent) return;
      setReply(next);
      if (next.result?.backend !== 'builtin') timer = setTimeout(() => void look(), BRIDGE_POLL_MS);
    };
    let timer = setTimeout(() => void look(), SETTLE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [hubId, revision, orientation]);
  return reply;
}
