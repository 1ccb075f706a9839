// Runs the app's executable with this program's arguments, outside any job, and gives its exit code. Codex and the
// Python MCP SDK keep a server and all that it starts in a job that ends with their session, whereas a hub serves others
// too. The build defines APP, which is a path from this program's folder.
#include "program.h"

static wchar_t app[LONGEST_TEXT];
static PROCESS_INFORMATION hub;

static BOOL is_in_job(HANDLE process) {
  BOOL answer = FALSE;
  return IsProcessInJob(process, NULL, &answer) && answer;
}

static PSID read_user(HANDLE process, TOKEN_USER *user, DWORD size) {
  HANDLE token;
  if (!OpenProcessToken(process, TOKEN_QUERY, &token)) return NULL;
  BOOL is_read = GetTokenInformation(token, TokenUser, user, size, &size);
  CloseHandle(token);
  return is_read ? user->User.Sid : NULL;
}

static BOOL has_our_user(HANDLE process) {
  union {
    TOKEN_USER user;
    BYTE room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
  } ours, theirs;
  PSID our_user = read_user(GetCurrentProcess(), &ours.user, sizeof ours);
  PSID their_user = read_user(process, &theirs.user, sizeof theirs);
  return our_user && their_user && EqualSid(our_user, their_user);
}

static BOOL create_as_own_child(wchar_t *command, DWORD flags) {
  STARTUPINFOW startup = with_own_streams();
  return CreateProcessW(app, command, NULL, NULL, TRUE, flags | CREATE_SUSPENDED | DETACHED_PROCESS, NULL, NULL,
                        &startup, &hub);
}

// Leaving the nearest job can still leave the hub inside an outer one.
static BOOL create_by_breakaway(wchar_t *command) {
  if (!create_as_own_child(command, CREATE_BREAKAWAY_FROM_JOB)) return FALSE;
  if (!is_in_job(hub.hProcess)) return TRUE;
  TerminateProcess(hub.hProcess, 0);
  return FALSE;
}

// A process gets its job, and its user, from the parent that it is given. Our handles cannot be passed this way.
static BOOL create_under_desktop(wchar_t *command) {
  DWORD id = 0;
  GetWindowThreadProcessId(GetShellWindow(), &id);
  HANDLE desktop = id ? OpenProcess(PROCESS_CREATE_PROCESS | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id) : NULL;
  if (!desktop || !has_our_user(desktop)) return FALSE;

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(NULL, 1, 0, &size);
  STARTUPINFOEXW startup = {.StartupInfo.cb = sizeof startup, .lpAttributeList = malloc(size)};
  return startup.lpAttributeList && InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) &&
         UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_PARENT_PROCESS, &desktop,
                                   sizeof desktop, NULL, NULL) &&
         CreateProcessW(app, command, NULL, NULL, FALSE,
                        EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | DETACHED_PROCESS, NULL, NULL,
                        &startup.StartupInfo, &hub);
}

int wmain(void) {
  beside_self(app, APP);
  wchar_t *command = command_for(app, NULL);
  if (!command) return cannot_run(L"The command line is too long for", app, L"Pass less.");

  BOOL is_confined = is_in_job(GetCurrentProcess());
  BOOL has_left = is_confined && (create_by_breakaway(command) || create_under_desktop(command));
  if (!has_left && !create_as_own_child(command, 0))
    return cannot_run(L"Cannot start", app, L"Install Robot NXT Control again.");
  if (is_confined && !has_left) {
    fputs("The hub could not leave its host's job, and may end with that host. Open the app to avoid that.\n", stderr);
    fflush(stderr);
  }
  ResumeThread(hub.hThread);

  DWORD exit_code = 0;
  WaitForSingleObject(hub.hProcess, INFINITE);
  GetExitCodeProcess(hub.hProcess, &exit_code);
  return (int)exit_code;
}
