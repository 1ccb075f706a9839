import { Anchor, Notification } from '@mantine/core';
import { Check, TriangleAlert } from 'lucide-react';
import { type ReactElement } from 'react';
import { showMessage, useMessage } from '../live/messages';
import { request } from '../live/requests';

const COLORS = { failure: 'red.9', warning: 'orange.9', saved: 'green.9', done: 'green.9' };

export function Toast(): ReactElement | undefined {
  const { message } = useMessage();
  if (!message) return undefined;
  const { kind, text } = message;
  return (
    <Notification
      className="toast selectable"
      withBorder
      color={COLORS[kind]}
      icon={kind === 'failure' || kind === 'warning' ? <TriangleAlert size={16} /> : <Check size={16} />}
      closeButtonProps={{ 'aria-label': 'Dismiss' }}
      onClose={() => showMessage(undefined)}
    >
      {text}{' '}
      {kind === 'saved' && (
        <Anchor component="button" size="sm" underline="always" onClick={() => void request('revealSaved', {})}>
          Show the file
        </Anchor>
      )}
    </Notification>
  );
}
