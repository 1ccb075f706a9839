import { Group, Table } from '@mantine/core';
import { Download, Play, Trash2, Volume2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ToolOutput } from '#shared/catalog';
import { formatBytes } from '../app/format';
import { IconButton } from '../app/IconButton';
import { noteStartedProgram } from '../connection/choose';
import { showMessage } from '../live/messages';
import { callTool } from '../live/requests';
import { useIsLatched } from '../live/store';
import { download, remove } from './transfers';

const KINDS: Record<string, string> = {
  rxe: 'Program',
  rso: 'Sound',
  ric: 'Picture',
  rtm: 'Try Me program',
  sys: 'System',
  txt: 'Text',
  csv: 'Table',
};
const extensionOf = (name: string): string => name.replace(/^.*\./, '').toLowerCase();

async function start(name: string): Promise<void> {
  const started = await callTool('start_program', { name });
  if (started?.state === 'finished') showMessage({ kind: 'done', text: `${name} ran and has finished.` });
  else if (started?.ok) noteStartedProgram(name);
}

export function FileTable({ files, isBusy }: ToolOutput<'list_files'> & { isBusy: boolean }): ReactElement {
  const isLatched = useIsLatched();
  return (
    <Table stickyHeader highlightOnHover fz="sm" verticalSpacing={4} horizontalSpacing="sm">
      <Table.Thead fz="xs">
        <Table.Tr h={34}>
          <Table.Th>Name</Table.Th>
          <Table.Th>Kind</Table.Th>
          <Table.Th ta="right">Size</Table.Th>
          <Table.Th ta="right">Actions</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {files
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map(({ name, size_bytes }) => (
            <Table.Tr key={name}>
              <Table.Td className="selectable">{name}</Table.Td>
              <Table.Td c="dimmed">{KINDS[extensionOf(name)] ?? 'Data'}</Table.Td>
              <Table.Td ta="right">{formatBytes(size_bytes)}</Table.Td>
              <Table.Td>
                <Group gap={4} justify="flex-end" wrap="nowrap">
                  {extensionOf(name) === 'rxe' && (
                    <IconButton
                      icon={Play}
                      label={`Start ${name}`}
                      variant="light"
                      disabled={isLatched || isBusy}
                      onClick={() => void start(name)}
                    />
                  )}
                  {extensionOf(name) === 'rso' && (
                    <IconButton
                      icon={Volume2}
                      label={`Play ${name}`}
                      variant="light"
                      onClick={() => void callTool('play_sound_file', { name })}
                    />
                  )}
                  <IconButton
                    icon={Download}
                    label={`Download ${name}`}
                    disabled={isBusy}
                    onClick={() => void download(name)}
                  />
                  <IconButton
                    icon={Trash2}
                    label={`Delete ${name}`}
                    disabled={isBusy}
                    onClick={() => void remove(name)}
                  />
                </Group>
              </Table.Td>
            </Table.Tr>
          ))}
      </Table.Tbody>
    </Table>
  );
}
