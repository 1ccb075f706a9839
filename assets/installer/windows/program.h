// What each of our small programs needs in order to start another.
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

enum { LONGEST_TEXT = 32768, CANNOT_RUN = 127 };

// Hosts read UTF-8, and a console needs UTF-16.
static int cannot_run(const wchar_t *problem, const wchar_t *path, const wchar_t *fix) {
  static wchar_t message[LONGEST_TEXT];
  static char utf8[3 * LONGEST_TEXT];
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD written;
  _snwprintf(message, LONGEST_TEXT - 1, L"%ls %ls (Windows error %lu). %ls\n", problem, path, GetLastError(), fix);
  if (!WriteConsoleW(errors, message, wcslen(message), &written, NULL)) {
    int size = WideCharToMultiByte(CP_UTF8, 0, message, wcslen(message), utf8, sizeof utf8, NULL, NULL);
    WriteFile(errors, utf8, size, &written, NULL);
  }
  return CANNOT_RUN;
}

// The command line after the program's name, untouched, since quoting it anew could change it.
static const wchar_t *own_arguments(void) {
  const wchar_t *line = GetCommandLineW();
  while (*line && !wcschr(L" \t", *line)) {
    const wchar_t *closing_quote = *line == L'"' ? wcschr(line + 1, L'"') : NULL;
    line = (closing_quote ? closing_quote : line) + 1;
  }
  return line;
}

// Writes to `path` where `name` lies in this program's folder.
static inline void beside_self(wchar_t *path, const wchar_t *name) {
  GetModuleFileNameW(NULL, path, LONGEST_TEXT - 1);
  wchar_t *slash = wcsrchr(path, L'\\'), *own_name = slash ? slash + 1 : path;
  _snwprintf(own_name, LONGEST_TEXT - 1 - (own_name - path), L"%ls", name);
}

// `program`, then `script` unless it is NULL, then this program's own arguments. NULL if that is too long.
static wchar_t *command_for(const wchar_t *program, const wchar_t *script) {
  static wchar_t command[LONGEST_TEXT];
  int length = script ? _snwprintf(command, LONGEST_TEXT - 1, L"\"%ls\" \"%ls\"%ls", program, script, own_arguments())
                      : _snwprintf(command, LONGEST_TEXT - 1, L"\"%ls\"%ls", program, own_arguments());
  return length < 0 ? NULL : command;
}

static STARTUPINFOW with_own_streams(void) {
  return (STARTUPINFOW){.cb = sizeof(STARTUPINFOW),
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                        .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
}
