import { Anchor, CloseButton } from '@mantine/core';
import { Check, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { showMessage, useMessage, type Message } from '../live/messages';
import { request } from '../live/requests';
import { ProtectionStatus } from '../safety/protection';

function Said({ kind, text }: Message): ReactElement {
  const Icon = kind === 'failure' || kind === 'warning' ? TriangleAlert : Check;
  return (
    <div className="message selectable" role="alert" data-kind={kind}>
      <Icon size={18} aria-hidden />
      <span>
        {text}{' '}
        {kind === 'saved' && (
          <Anchor
            component="button"
            inherit
            c="inherit"
            underline="always"
            onClick={() => void request('revealSaved', {})}
          >
            Show the file
          </Anchor>
        )}
      </span>
      <CloseButton
        size="sm"
        c="inherit"
        variant="transparent"
        aria-label="Dismiss"
        onClick={() => showMessage(undefined)}
      />
    </div>
  );
}

/** Messages have a place of their own, so that they neither cover a control nor move one from under the pointer. */
export function StatusBar(): ReactElement {
  const { message } = useMessage();
  return <div className="status-bar">{message ? <Said {...message} /> : <ProtectionStatus />}</div>;
}
