import type { SyntheticEvent } from 'react';

/** For a form's `onSubmit`. Left to itself, a form would load the page again. */
export function submitting(action: () => unknown): (event: SyntheticEvent) => void {
  return (event) => {
    event.preventDefault();
    action();
  };
}
