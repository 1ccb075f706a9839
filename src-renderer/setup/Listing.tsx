import type { ReactElement } from 'react';

/** A file that is all one line has all of itself in its diff. */
const LONGEST_TEXT = 20_000;

export function Listing({ text, isDiff = false }: { text: string; isDiff?: boolean }): ReactElement {
  const body = isDiff ? text.slice(Math.max(0, text.search(/^@@/m))) : text;
  const lines = body.slice(0, LONGEST_TEXT).trimEnd().split('\n');
  return (
    <pre
      className="listing selectable"
      role="region"
      tabIndex={0}
      aria-label={isDiff ? 'The change' : 'The text to copy'}
    >
      {lines.map((line, index) => (
        <div key={index} data-sign={isDiff ? line[0] : undefined}>
          {line || ' '}
        </div>
      ))}
      {body.length > LONGEST_TEXT && <div>The rest is too long to show. "hosts add --dry-run" prints it all.</div>}
    </pre>
  );
}
