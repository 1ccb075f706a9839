import { indentWithTab } from '@codemirror/commands';
import { Annotation } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { Text, UnstyledButton } from '@mantine/core';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { Problem } from '#shared/behaviors/language';
import { behaviorSupport, markLine, offsetOf, type LineMark } from './python-support';
import { run } from './run-store';
import { edit, openText, save, useFiles } from './store';

/** Marks text that came from the disk, which is no edit of the person's. */
const fromDisk = Annotation.define<true>();

const KEYS = [
  {
    key: 'Mod-s',
    run: () => {
      void save();
      return true;
    },
  },
  {
    key: 'F5',
    run: () => {
      void run();
      return true;
    },
  },
  indentWithTab,
];

function Problems({ problems, onPick }: { problems?: Problem[]; onPick: (problem: Problem) => void }): ReactElement {
  return (
    <div className="problems" role="status" aria-label="Problems">
      {!problems?.length && (
        <Text size="xs" c="dimmed">
          {problems ? 'No problems.' : 'Checking...'} Ctrl+S saves, F5 runs, and Esc then Tab leaves the editor.
        </Text>
      )}
      {problems?.map((problem) => (
        <UnstyledButton
          key={JSON.stringify(problem)}
          display="block"
          fz="xs"
          c="var(--danger)"
          onClick={() => onPick(problem)}
        >
          <b>Line {problem.line}:</b> {problem.message}
        </UnstyledButton>
      ))}
    </div>
  );
}

/** Edits the open file. Give it that file's name as its key, so that each file has its own undo history. */
export function CodeEditor({ mark }: { mark?: LineMark }): ReactElement {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const [problems, setProblems] = useState<Problem[]>();
  const text = useFiles(openText);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: openText(useFiles.getState()),
      extensions: [
        keymap.of(KEYS),
        basicSetup,
        behaviorSupport(setProblems),
        EditorView.contentAttributes.of({ 'aria-label': 'Source', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((change) => change.annotation(fromDisk))) edit(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    // The store is asked, because a render can be older than the last keystroke.
    const latest = text === undefined ? undefined : openText(useFiles.getState());
    const doc = view.current?.state.doc;
    if (!doc || latest === undefined || latest === doc.toString()) return;
    view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: latest }, annotations: fromDisk.of(true) });
  }, [text]);

  const { line, kind } = mark ?? {};
  useEffect(
    () => view.current?.dispatch({ effects: markLine.of(line && kind ? { line, kind } : undefined) }),
    [line, kind],
  );

  const goTo = (problem: Problem): void => {
    view.current?.dispatch({
      selection: { anchor: offsetOf(view.current.state.doc, problem.line, problem.column) },
      scrollIntoView: true,
    });
    view.current?.focus();
  };
  return (
    <>
      <div ref={parent} className="code fill selectable" />
      <Problems problems={problems} onPick={goTo} />
    </>
  );
}
