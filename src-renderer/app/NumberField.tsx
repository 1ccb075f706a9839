import { Text, TextInput, type TextInputProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { readNumber, type NumberRule } from './read-number';

/** Nothing, or how any number may begin. */
const BEGINNING = /^\s*[+−-]?[.,]?$/;

export interface NumberFieldProps extends Omit<TextInputProps, 'value'> {
  rule: NumberRule;
  value: string;
}

/** The window's only field for numbers. It leaves the text alone, and says why `readNumber` would refuse it. */
export function NumberField({ rule, value, ...input }: NumberFieldProps): ReactElement {
  const unit = rule.unit && (
    <Text size="xs" c="dimmed">
      {rule.unit}
    </Text>
  );
  return (
    <TextInput
      size="xs"
      autoComplete="off"
      rightSection={unit}
      rightSectionWidth={input.rightSection ? 32 : 40}
      rightSectionPointerEvents={input.rightSection ? 'all' : 'none'}
      error={!BEGINNING.test(value) && readNumber(value, rule).problem}
      errorProps={{ role: 'status' }}
      {...input}
      value={value}
    />
  );
}
