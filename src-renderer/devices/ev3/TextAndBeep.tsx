import { Button } from '@mantine/core';
import type { ComponentProps, ReactElement } from 'react';
import { TextForm } from '../../app/TextForm';
import { callTool } from '../../live/requests';

/** It takes the width that the lights leave. */
export function TextAndBeep(props: Omit<ComponentProps<typeof TextForm>, 'children'>): ReactElement {
  return (
    <div style={{ flex: 1 }}>
      <TextForm {...props}>
        <Button variant="default" size="xs" onClick={() => void callTool('beep', {})}>
          Beep
        </Button>
      </TextForm>
    </div>
  );
}
