import { Button } from '@mantine/core';
import { OctagonX } from 'lucide-react';
import type { ReactElement } from 'react';
import { stop } from './store';

/** It acts on the press, not the release, and is never disabled. A click with no press is the keyboard's. */
export function StopButton(): ReactElement {
  return (
    <Button
      color="red.9"
      size="lg"
      w={180}
      ml="auto"
      flex="none"
      fz="xl"
      fw={800}
      lts={1.5}
      leftSection={<OctagonX aria-hidden />}
      onPointerDown={() => void stop()}
      onClick={({ detail }) => void (detail === 0 && stop())}
    >
      STOP
    </Button>
  );
}
