// Uploads and downloads, which go on while another page is shown.
import { create } from 'zustand';
import { assertFitsBrick, FLASH_BYTES } from '#shared/devices/nxt/tools/file-tools';
import { toErrorData } from '#shared/errors';
import type { PickedFile } from '#shared/ipc';
import type { Question } from '../app/Confirm';
import { toFailure } from '../live/failure';
import { showFailure, showMessage } from '../live/messages';
import { callTool, ROUTINE, saveFile } from '../live/requests';
import { useLive } from '../live/store';

interface Transfers {
  current?: { id: string; label: string; share: number };
  question?: Question;
  /** Rises whenever the files may have changed. */
  changes: number;
}

export const useTransfers = create<Transfers>(() => ({ changes: 0 }));

export function followProgress(): void {
  window.robot.subscribe((event) => {
    const { current } = useTransfers.getState();
    if (event.type === 'progress' && current?.id === event.id)
      useTransfers.setState({ current: { ...current, share: event.progress.share ?? 0 } });
  });
}

function ask(question: Omit<Question, 'onAnswer'>): Promise<boolean> {
  return new Promise<boolean>((onAnswer) => useTransfers.setState({ question: { ...question, onAnswer } })).finally(
    () => useTransfers.setState({ question: undefined }),
  );
}

async function transfer<Result>(label: string, call: (id: string) => Promise<Result>): Promise<Result> {
  const id = crypto.randomUUID();
  useTransfers.setState({ current: { id, label, share: 0 } });
  const result = await call(id);
  useTransfers.setState(({ changes }) => ({ current: undefined, changes: changes + 1 }));
  return result;
}

/** Gives false if it failed or was cancelled. */
export async function upload({ name, bytes }: PickedFile): Promise<boolean> {
  const listing = await callTool('list_files', {}, ROUTINE);
  if (!listing) return false;
  const taken = listing.files.find((file) => file.name.toLowerCase() === name.toLowerCase());
  if (
    taken &&
    !(await ask({
      title: `Replace ${taken.name}?`,
      text: 'The brick has a file of that name already.',
      action: 'Replace it',
    }))
  )
    return true;
  const args = { name, base64: bytes.toBase64(), overwrite: taken !== undefined };
  const isDone = (await transfer(`Uploading ${name}`, (id) => callTool('upload_file', args, { id }))) !== undefined;
  if (isDone) showMessage({ kind: 'done', text: `${name} is on the brick.` });
  return isDone;
}

const shownConnection = (): string | undefined => useLive.getState().state?.nxt.connection;

/** Ends at the first failure, so that its message stays, and at a change of brick. */
export async function uploadDropped(files: File[]): Promise<void> {
  try {
    for (const { name, size } of files) assertFitsBrick(name, size);
    const connection = shownConnection();
    for (const file of files) {
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (shownConnection() !== connection || !(await upload({ name: file.name, bytes }))) return;
    }
  } catch (error) {
    showFailure(toFailure(toErrorData(error)));
  }
}

export async function download(name: string): Promise<void> {
  const file = await transfer(`Downloading ${name}`, (id) =>
    callTool('read_file', { name, encoding: 'base64', max_bytes: FLASH_BYTES }, { id }),
  );
  if (file) await saveFile(name, Uint8Array.fromBase64(file.content));
}

export async function remove(name: string): Promise<void> {
  if (
    await ask({
      title: `Delete ${name}?`,
      text: 'This cannot be undone. To keep a copy, download it first.',
      action: 'Delete it',
    })
  )
    await transfer(`Deleting ${name}`, (id) => callTool('delete_file', { name }, { id }));
}
