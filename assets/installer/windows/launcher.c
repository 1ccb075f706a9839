// Runs one of the app's bundles, with the app's own executable as Node.
// The build defines APP and BUNDLE, which are paths from this program's folder, and ENDS_WITH_PARENT.
#include "child.h"

int wmain(void) {
  static wchar_t folder[LONGEST_TEXT], app[LONGEST_TEXT], bundle[LONGEST_TEXT];
  GetModuleFileNameW(NULL, folder, LONGEST_TEXT - 1);
  wchar_t *name = wcsrchr(folder, L'\\');
  if (!name) return cannot_run(L"Cannot find the folder of", GetCommandLineW(), L"Start it by its full path.");
  *name = L'\0';
  _snwprintf(app, LONGEST_TEXT - 1, L"%ls\\%ls", folder, APP);
  _snwprintf(bundle, LONGEST_TEXT - 1, L"%ls\\%ls", folder, BUNDLE);
  SetEnvironmentVariableW(L"ELECTRON_RUN_AS_NODE", L"1");
  // Node aborts in a console that has no title, which a host's hidden one may lack.
  static wchar_t title[LONGEST_TEXT];
  if (!GetConsoleTitleW(title, LONGEST_TEXT)) SetConsoleTitleW(APP);
  return run_child(app, bundle, ENDS_WITH_PARENT);
}
