import { invalidArgument, quote } from '../errors';
import { MANIFEST, type ManifestEntry } from './manifest';

/** The tools of a comma list of toolsets, in listing order. */
export function selectTools(toolsets: string | undefined): ManifestEntry[] {
  const names = (toolsets ?? '').toLowerCase().split(',');
  const wanted = names.map((name) => name.trim()).filter((name) => name !== '');
  const selected: string[] = (wanted.length > 0 ? wanted : ['nxt']).flatMap((name) => {
    if (Object.hasOwn(MANIFEST.toolsets, name)) return MANIFEST.toolsets[name] ?? [];
    const known = Object.keys(MANIFEST.toolsets).join(', ');
    throw invalidArgument(`There is no toolset ${quote(name)}. Set ROBOT_TOOLSETS or --toolsets to any of: ${known}.`);
  });
  return Object.keys(MANIFEST.tools)
    .filter((name) => selected.includes(name))
    .flatMap((name) => MANIFEST.tools[name] ?? []);
}
