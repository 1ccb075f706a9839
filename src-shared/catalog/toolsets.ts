import { invalidArgument, quote } from '../errors';
import { LISTING, type ListingEntry } from './listing';

/** The tools of a comma list of toolsets, in listing order. */
export function selectTools(toolsets: string | undefined): ListingEntry[] {
  const names = (toolsets ?? '').toLowerCase().split(',');
  const wanted = names.map((name) => name.trim()).filter((name) => name !== '');
  const selected: string[] = (wanted.length > 0 ? wanted : [LISTING.defaultToolset]).flatMap((name) => {
    if (Object.hasOwn(LISTING.toolsets, name)) return LISTING.toolsets[name] ?? [];
    const known = Object.keys(LISTING.toolsets).join(', ');
    throw invalidArgument(`There is no toolset ${quote(name)}. Set ROBOT_TOOLSETS or --toolsets to any of: ${known}.`);
  });
  return Object.keys(LISTING.tools)
    .filter((name) => selected.includes(name))
    .flatMap((name) => LISTING.tools[name] ?? []);
}
