// A plugin's command on Windows: runs the stdio server of the installed app.
#include "../installer/windows/child.h"
#include <shlobj.h>

int wmain(void) {
  static wchar_t server[LONGEST_TEXT];
  const wchar_t *below = L"robot-nxt-control\\robot-nxt-control-mcp-stdio.exe";
  wchar_t *folder;
  // The installer chooses its folder in the same way. Neither needs the variables that hosts leave out.
  if (SUCCEEDED(SHGetKnownFolderPath(&FOLDERID_UserProgramFiles, KF_FLAG_DONT_VERIFY, NULL, &folder)))
    _snwprintf(server, LONGEST_TEXT - 1, L"%ls\\%ls", folder, below);
  else if (SUCCEEDED(SHGetKnownFolderPath(&FOLDERID_LocalAppData, KF_FLAG_DONT_VERIFY, NULL, &folder)))
    _snwprintf(server, LONGEST_TEXT - 1, L"%ls\\Programs\\%ls", folder, below);
  if (GetFileAttributesW(server) == INVALID_FILE_ATTRIBUTES)
    return cannot_run(L"Robot NXT Control is not installed: there is no", server,
                      L"Install the app, open it once, and restart this host.");
  return run_child(server, NULL, TRUE);
}
