// The part of Python that a script may use, besides its syntax.

export const LARGEST_SOURCE_BYTES = 65536;

export const BUILT_INS = (
  'abs all any bin bool chr dict divmod enumerate filter float format frozenset hex int isinstance iter len list map ' +
  'max min next ord pow print range repr reversed round set sorted str sum tuple zip'
).split(' ');

export const VALUE_METHODS = {
  list: 'append clear copy count extend index insert pop remove reverse sort'.split(' '),
  dict: 'fromkeys get items keys popitem setdefault update values'.split(' '),
  set: 'add difference discard intersection isdisjoint issubset issuperset symmetric_difference union'.split(' '),
  str: (
    'capitalize casefold center endswith find format isalnum isalpha isdecimal isdigit islower isnumeric isspace isupper join ' +
    'ljust lower lstrip partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split ' +
    'splitlines startswith strip swapcase title upper zfill'
  ).split(' '),
  number: 'bit_length is_integer'.split(' '),
};

/** Lines and columns count from 1, and columns count UTF-16 units, as editors do. */
export interface Problem {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  message: string;
}

/** As Notepad's byte order mark and line ends would not be there. */
export function normalizeSource(source: string): string {
  return source.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');
}
