import { Group, NumberInput, Text, type NumberInputProps } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';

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

interface NumberProps extends NumberInputProps {
  value: number;
  min: number;
  max: number;
  onSave: (value: number) => Promise<unknown>;
}

/** Saves on Enter or on leaving, never a half-typed number, and says so if it is out of range. */
export function SavedNumber({ value, min, max, onSave, ...input }: NumberProps): ReactElement {
  const [typed, setTyped] = useState<number | string>();
  const isValid = typed === undefined || (typed !== '' && Number(typed) >= min && Number(typed) <= max);
  const save = (): void => {
    if (typed === undefined || !isValid) return;
    if (Number(typed) === value) setTyped(undefined);
    else void onSave(Number(typed)).then(() => setTyped(undefined));
  };
  return (
    <NumberInput
      size="xs"
      w={110}
      hideControls
      allowNegative={false}
      allowedDecimalSeparators={['.', ',']}
      {...input}
      value={typed ?? value}
      error={!isValid && `Use ${min} to ${max}`}
      onValueChange={({ floatValue }, { event }) => event && setTyped(floatValue ?? '')}
      onBlur={save}
      onKeyDown={({ key }) => key === 'Enter' && save()}
    />
  );
}
