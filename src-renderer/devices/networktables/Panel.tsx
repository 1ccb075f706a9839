import type { ReactElement } from 'react';

export default function Panel(): ReactElement {
  throw new Error('Not implemented');
}
