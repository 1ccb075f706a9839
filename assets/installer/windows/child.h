// Runs a program in this one's place, which Windows has no exec() for.
#include "program.h"
#include <tlhelp32.h>

enum { CTRL_C_GRACE_MS = 300 };

static PROCESS_INFORMATION child;

static ULONGLONG start_time(HANDLE process) {
  FILETIME started = {0}, unused;
  GetProcessTimes(process, &started, &unused, &unused, &unused);
  return (ULONGLONG)started.dwHighDateTime << 32 | started.dwLowDateTime;
}

// NULL if the parent is gone or out of reach.
static HANDLE open_parent(void) {
  HANDLE processes = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0), parent = NULL;
  PROCESSENTRY32W entry = {.dwSize = sizeof entry};
  for (BOOL more = Process32FirstW(processes, &entry); more; more = Process32NextW(processes, &entry)) {
    if (entry.th32ProcessID == GetCurrentProcessId())
      parent = OpenProcess(SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, entry.th32ParentProcessID);
  }
  CloseHandle(processes);
  // A younger process has only been given a dead parent's id.
  return parent && start_time(parent) <= start_time(GetCurrentProcess()) ? parent : NULL;
}

// The child gets a moment to answer Ctrl-C itself. Then it ends with us, and the hub stops its motors.
static BOOL WINAPI on_console_event(DWORD event) {
  (void)event;
  WaitForSingleObject(child.hProcess, CTRL_C_GRACE_MS);
  return FALSE;
}

// Ends its members when we end, however that happens. What they start stays outside, so a hub can live on.
static HANDLE create_leash(void) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
      .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK};
  HANDLE job = CreateJobObjectW(NULL, NULL);
  return SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) ? job : NULL;
}

// Gives the child's exit code. `script` may be NULL. A stdio server needs `ends_with_parent`: some hosts die
// without closing its input, and the parent that the server itself watches is this process.
static int run_child(const wchar_t *program, const wchar_t *script, BOOL ends_with_parent) {
  wchar_t *command = command_for(program, script);
  if (!command) return cannot_run(L"The command line is too long for", program, L"Pass less.");

  STARTUPINFOW startup = with_own_streams();
  HANDLE parent = ends_with_parent ? open_parent() : NULL;
  if (!CreateProcessW(program, command, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &startup, &child))
    return cannot_run(L"Cannot start", program, L"Install Robot NXT Control again.");
  // Where a host's own job forbids this, the server still notices that its parent is gone.
  AssignProcessToJobObject(create_leash(), child.hProcess);
  SetConsoleCtrlHandler(on_console_event, TRUE);
  ResumeThread(child.hThread);

  HANDLE watched[] = {child.hProcess, parent};
  DWORD exit_code = 0;
  if (WaitForMultipleObjects(parent ? 2 : 1, watched, FALSE, INFINITE) == WAIT_OBJECT_0)
    GetExitCodeProcess(child.hProcess, &exit_code);
  return (int)exit_code;
}
