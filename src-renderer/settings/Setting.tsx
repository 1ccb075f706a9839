import { Group, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { NumberField } from '../app/NumberField';
import { readNumber, type NumberRule } from '../app/read-number';
import { useSavedText } from '../app/saved-text';

export function Setting({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <Group justify="space-between" wrap="nowrap">
      <div style={{ minWidth: 0 }}>
        <Text size="sm" fw={500}>
          {label}
        </Text>
        <Text size="xs" c="dimmed" className="selectable">
          {hint}
        </Text>
      </div>
      <Group flex="none" gap={6} wrap="nowrap">
        {children}
      </Group>
    </Group>
  );
}

interface NumberProps {
  label: string;
  hint?: string;
  rule: NumberRule;
  value: number;
  onSave: (value: number) => Promise<unknown>;
}

export function NumberSetting({ label, hint, rule, value, onSave }: NumberProps): ReactElement {
  const save = async (text: string): Promise<void> => {
    const meant = readNumber(text, rule).value;
    if (meant !== undefined) await onSave(meant);
  };
  const refusal = (text: string): string | undefined => {
    const { problem } = readNumber(text, rule);
    return text === String(value) ? undefined : problem && `${label} is still ${value}. ${problem}`;
  };
  const field = useSavedText(String(value), save, refusal);
  const problem = refusal(field.value);
  // In place of the hint, where there is room, and where it moves nothing that is about to be clicked.
  const shownHint = problem ? (
    <Text span inherit role="status" c="var(--danger)">
      {problem}
    </Text>
  ) : (
    hint
  );
  return (
    <Setting label={label} hint={shownHint}>
      <NumberField w={110} aria-label={label} rule={rule} {...field} error={problem !== undefined} />
    </Setting>
  );
}
