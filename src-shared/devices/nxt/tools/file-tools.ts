import * as z from 'zod';
import { invalidArgument, quote } from '../../../errors';
import * as f from './fields';

export const LARGEST_WRITE_BYTES = 65536;
export const FLASH_BYTES = 262144;

/** The firmware takes patterns wherever it takes names, so a `*` could delete a file that nobody named. */
export const fileName = z
  .string()
  .min(1)
  .max(19)
  .refine((name) => /^[ -~]*$/.test(name) && !/[*?/\\]/.test(name), 'must be plain ASCII without * ? / or \\');

/** For a file of the person's, before it is read. */
export function assertFitsBrick(name: string, bytes: number): void {
  if (bytes > FLASH_BYTES)
    throw invalidArgument(
      `${quote(name)} has ${bytes} bytes, and a brick's whole flash has ${FLASH_BYTES}. Pick a smaller file.`,
    );
  if (fileName.safeParse(name).success && /^[^.]{1,15}\.[^.]{1,3}$/.test(name)) return;
  throw invalidArgument(
    `A brick cannot store the name ${quote(name)}. Rename the file to at most 15 characters without accents, one dot, and at most 3 more.`,
  );
}

const encoding = z.enum(['utf8', 'base64']).default('utf8').describe('Of content. Use base64 for binary files.');

export const fileTools = {
  list_files: f.nxtTool({
    title: 'List files',
    description: 'List the files on the brick.',
    effect: 'read',
    input: { pattern: z.string().min(1).max(19).default('*.*').describe('* and ? are wildcards. Case is ignored.') },
    output: { files: z.array(z.object({ name: f.text, size_bytes: f.number })) },
  }),
  read_file: f.nxtTool({
    title: 'Read a file',
    description: 'Read a file from the brick. size_bytes is its whole size; truncated means that max_bytes cut it.',
    effect: 'read',
    input: { name: fileName, max_bytes: z.int().min(1).max(FLASH_BYTES).default(LARGEST_WRITE_BYTES), encoding },
    output: { name: f.text, size_bytes: f.number, content: f.text, encoding: f.text, truncated: f.flag },
  }),
  write_file: f.nxtTool({
    title: 'Write a file',
    description:
      'Write a .txt, .csv, .dat or .rso file of at most 65536 bytes, and read it back to check. If an overwrite fails, the old file is put back.',
    effect: 'destroy',
    input: { name: fileName, content: z.string().max(100_000), overwrite: f.flag.default(false), encoding },
    output: { ok: f.ok, name: f.text, size_bytes: f.number },
  }),
  delete_file: f.nxtTool({
    title: 'Delete a file',
    description: 'Delete one file from the brick, for good.',
    effect: 'destroy',
    input: { name: fileName },
    output: { ok: f.ok, name: f.text },
  }),
};
