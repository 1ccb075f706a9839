import { Alert, Button, Progress, type ButtonProps } from '@mantine/core';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { Confirm } from '../../app/Confirm';
import { EmptyState } from '../../app/EmptyState';
import { showMessage } from '../../live/messages';
import { callTool } from '../../live/requests';

interface InstallStore {
  progress?: { message: string; share?: number };
  isAsking?: boolean;
  /** Where the files that it replaced are now. */
  saved?: string[];
}

/** Outside the panel, since an install goes on while another page is shown. */
export const useInstall = create<InstallStore>(() => ({}));

const CALL_ID = 'microbit-install';

window.robot.subscribe((event) => {
  if (event.type === 'progress' && event.id === CALL_ID && useInstall.getState().progress)
    useInstall.setState({ progress: event.progress });
});

async function install(replace: boolean): Promise<void> {
  useInstall.setState({ progress: { message: 'Starting' }, isAsking: false });
  const result = await callTool('microbit_install', { replace }, { id: CALL_ID });
  useInstall.setState({ progress: undefined, isAsking: result?.installed === false, saved: result?.saved });
  if (result?.installed) showMessage({ kind: 'done', text: 'The program is installed.' });
}

export function InstallButton({
  label = 'Install the program',
  ...props
}: { label?: string } & ButtonProps): ReactElement {
  const isInstalling = useInstall(({ progress }) => progress !== undefined);
  return (
    <Button
      flex="none"
      leftSection={<Download size={14} />}
      disabled={isInstalling}
      onClick={() => void install(false)}
      {...props}
    >
      {label}
    </Button>
  );
}

export function InstallProgress(): ReactElement {
  const { message, share = 0 } = useInstall(({ progress }) => progress) ?? {};
  const bar = <Progress w={260} value={share * 100} aria-label="Installing" />;
  return (
    <EmptyState title="Installing" actions={bar}>
      {message}. Leave the micro:bit plugged in.
    </EmptyState>
  );
}

export function InstallQuestion(): ReactElement | undefined {
  if (!useInstall(({ isAsking }) => isAsking)) return undefined;
  return (
    <Confirm
      title="Replace the program on the micro:bit?"
      text="It has a main.py of its own. A copy is saved on this computer first. A V2 also erases its data log: if you need that, copy MY_DATA.HTM from the MICROBIT drive now."
      action="Save and replace it"
      onAnswer={(isConfirmed) => (isConfirmed ? void install(true) : useInstall.setState({ isAsking: false }))}
    />
  );
}

export function SavedNotice(): ReactElement | undefined {
  const saved = useInstall((store) => store.saved);
  if (!saved?.length) return undefined;
  return (
    <Alert
      py={8}
      mt={4}
      className="selectable"
      withCloseButton
      closeButtonLabel="Dismiss"
      onClose={() => useInstall.setState({ saved: undefined })}
    >
      What was on the board is saved as {saved.join(', ')}
    </Alert>
  );
}
