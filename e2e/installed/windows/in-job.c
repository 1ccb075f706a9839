// Runs SERVER as Codex does: in a job that ends with this process, and that nothing may break away from.
// With IS_DESKTOP it also stands in for Explorer, since wine has no shell window.
#include "../../../assets/installer/windows/program.h"

static BOOL become_desktop(void) {
  BOOL(WINAPI * set_shell_window)(HWND) = (void *)GetProcAddress(GetModuleHandleW(L"user32"), "SetShellWindow");
  return set_shell_window(CreateWindowW(L"static", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL));
}

int wmain(void) {
  if (IS_DESKTOP && !become_desktop()) return cannot_run(L"Cannot make", L"a shell window", L"Give wine a display.");
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  HANDLE job = CreateJobObjectW(NULL, NULL);
  STARTUPINFOW startup = with_own_streams();
  PROCESS_INFORMATION server;
  if (!SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) ||
      !CreateProcessW(SERVER, command_for(SERVER, NULL), NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &startup, &server) ||
      !AssignProcessToJobObject(job, server.hProcess))
    return cannot_run(L"Cannot confine", SERVER, L"");
  ResumeThread(server.hThread);
  return WaitForSingleObject(server.hProcess, INFINITE);
}
