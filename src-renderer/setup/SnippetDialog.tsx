import { Button, Group, Modal, SegmentedControl, Stack, Text } from '@mantine/core';
import { Copy } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { SnippetId } from '#shared/setup/hosts';
import { copy } from '../live/requests';
import { Listing } from './Listing';
import { useAnswer } from './use-answer';
import { Verdict } from './Verdict';

const KINDS: { value: SnippetId; label: string }[] = [
  { value: 'chatgpt', label: 'ChatGPT desktop' },
  { value: 'other', label: 'Any other host' },
];

export function SnippetDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [host, setHost] = useState<SnippetId>('chatgpt');
  const { result, error } = useAnswer('hostSnippet', { host });
  return (
    <Modal opened title="Register by hand" size="xl" onClose={onClose}>
      <Stack gap="sm">
        <SegmentedControl size="xs" aria-label="Host" data={KINDS} value={host} onChange={setHost} />
        {result ? (
          <>
            <Text size="sm">{result.instructions}</Text>
            <Listing text={result.text} />
            <Group justify="flex-end">
              <Button leftSection={<Copy size={14} />} onClick={() => void copy(result.text)}>
                Copy
              </Button>
            </Group>
          </>
        ) : (
          <Verdict advice={error && { status: 'failed', title: 'The text could not be made', next: error.text }} />
        )}
      </Stack>
    </Modal>
  );
}
