import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { NoBrick } from '../connection/NoBrick';
import { useBrick, useLive } from '../live/store';
import { ProtectionSection } from '../safety/protection';
import { About } from './About';
import { Files } from './Files';
import { Mailboxes } from './Mailboxes';
import { Program, Sound } from './players';

export function BrickPage(): ReactElement {
  const connection = useLive(({ state }) => state?.nxt.connection);
  const hasBrick = useBrick(() => true);
  if (!hasBrick) return <NoBrick />;
  return (
    <div className="columns" key={connection}>
      <Stack gap={8}>
        <Files />
        <Program />
        <ProtectionSection />
      </Stack>
      <Stack gap={8}>
        <About />
        <Sound />
        <Mailboxes />
      </Stack>
    </div>
  );
}
