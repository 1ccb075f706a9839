import { Button, Group, Modal, Text } from '@mantine/core';
import type { ReactElement } from 'react';

export interface Question {
  title: string;
  text: string;
  /** The label of the button that does it. */
  action: string;
  onAnswer: (isConfirmed: boolean) => void;
}

export function Confirm({ title, text, action, onAnswer }: Question): ReactElement {
  return (
    <Modal opened title={title} onClose={() => onAnswer(false)}>
      <Text size="sm">{text}</Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" data-autofocus onClick={() => onAnswer(false)}>
          Cancel
        </Button>
        <Button color="red.9" onClick={() => onAnswer(true)}>
          {action}
        </Button>
      </Group>
    </Modal>
  );
}
