/** Whether a Node system error has one of these codes, such as ENOENT. */
export function isSystemError(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** A catch handler that turns the named system errors into undefined. */
export function tolerate(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!isSystemError(error, ...codes)) throw error;
    return undefined;
  };
}
