// Runs one of the app's bundles, with the app's own executable as Node.
// The build defines APP and BUNDLE, which are paths from this program's folder, and ENDS_WITH_PARENT.
#include "child.h"

int wmain(void) {
  static wchar_t app[LONGEST_TEXT], bundle[LONGEST_TEXT];
  beside_self(app, APP);
  beside_self(bundle, BUNDLE);
  SetEnvironmentVariableW(L"ELECTRON_RUN_AS_NODE", L"1");
  // Node aborts in a console that has no title, which a host's hidden one may lack.
  static wchar_t title[LONGEST_TEXT];
  if (!GetConsoleTitleW(title, LONGEST_TEXT)) SetConsoleTitleW(APP);
  return run_child(app, bundle, ENDS_WITH_PARENT);
}
