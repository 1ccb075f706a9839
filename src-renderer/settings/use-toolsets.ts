import { ADD_ON_NAMES } from '#shared/catalog';
import { useLive } from '../live/store';
import { configure } from './configure';

/** The toolsets of hosts that name none. There is always at least one. */
export function useToolsets(): [string[], (names: string[]) => void] {
  const saved = useLive(({ state }) => state?.settings?.toolsets) ?? '';
  const names = (saved.toLowerCase().match(/[^,\s]+/g) ?? ['nxt']).flatMap((name) =>
    name === 'all' ? ['nxt', ...ADD_ON_NAMES] : name,
  );
  return [names, (chosen) => void configure({ toolsets: [...new Set(chosen)].join(',') || 'nxt' })];
}
