import { Button, Checkbox, Group, Loader, Modal, Stack, Text, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { NT_LIMITS } from '#shared/devices/networktables/limits';
import { seriesOf } from '#shared/devices/networktables/view';
import { countOf } from '../../app/format';
import { showPage } from '../../app/preferences';
import { callTool, ROUTINE, tryTool, type ToolReply } from '../../live/requests';
import { Samples } from '../../telemetry/samples';
import { showLog } from '../../telemetry/view';

const MOST_LISTED = 200;

const nameOf = (channel: string): string => Object.values(seriesOf(channel)).join(' ').trim();

async function chart(id: string, channels: string[]): Promise<void> {
  const read = await callTool('nt_panel_chart', { recording_id: id, channels }, ROUTINE);
  if (!read) return;
  const { startedAt, stepMs, columns, simulated } = read;
  const length = columns[0]?.length ?? 0;
  const samples = new Samples(length, 2 * stepMs);
  for (let row = 0; row < length; row++)
    samples.push(
      startedAt + row * stepMs,
      Object.fromEntries(channels.map((name, index) => [name, columns[index]?.[row] ?? NaN])),
    );
  const summary = {
    job_id: id,
    state: 'completed',
    sample_count: read.samples,
    error: null,
    note: id,
    channels,
    startedAt: new Date(startedAt).toISOString(),
    simulated,
  } as const;
  showLog({ summary, samples, channels });
  showPage('Telemetry');
}

export function SeriesDialog({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const [reply, setReply] = useState<ToolReply<'nt_panel_series'>>();
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState<string[]>([]);
  const [isReading, setReading] = useState(false);
  useEffect(() => void tryTool('nt_panel_series', { recording_id: id }, ROUTINE).then(setReply), [id]);
  const { channels = [], skipped = 0 } = reply?.result ?? {};
  const found = channels.filter((channel) => nameOf(channel).toLowerCase().includes(search.trim().toLowerCase()));
  const remarks = [
    found.length > MOST_LISTED && `Search to see the other ${found.length - MOST_LISTED}.`,
    skipped > 0 && `${countOf(skipped, 'damaged line')} left out.`,
  ];
  const show = (): void => {
    setReading(true);
    void chart(id, chosen).finally(() => setReading(false));
  };
  return (
    <Modal opened size="lg" title={id} onClose={onClose}>
      <Stack gap="xs">
        <TextInput
          size="xs"
          aria-label="Search numbers"
          placeholder="Search"
          data-autofocus
          leftSection={<Search size={13} />}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Checkbox.Group aria-label="Numbers" value={chosen} onChange={setChosen}>
          <Stack gap={6} h={240} p={2} className="nt-scroller">
            {!reply && <Loader m="auto" aria-hidden />}
            {reply && found.length === 0 && (
              <Text size="sm" c="dimmed" m="auto" ta="center">
                {reply.error?.text ??
                  (channels.length === 0 ? 'This recording has no numbers.' : 'No name has that in it.')}
              </Text>
            )}
            {found.slice(0, MOST_LISTED).map((channel) => (
              <Checkbox
                key={channel}
                size="xs"
                value={channel}
                label={nameOf(channel)}
                disabled={chosen.length >= NT_LIMITS.chartedSeries && !chosen.includes(channel)}
              />
            ))}
          </Stack>
        </Checkbox.Group>
        <Group justify="space-between" wrap="nowrap">
          <Text size="xs" c="dimmed">
            {chosen.length} of at most {NT_LIMITS.chartedSeries} picked. {remarks.filter(Boolean).join(' ')}
          </Text>
          <Button flex="none" disabled={chosen.length === 0} loading={isReading} onClick={show}>
            Show on the chart
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
