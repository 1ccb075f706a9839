; Replaces electron-builder's way of closing the app before an upgrade or an uninstall, which would kill the hub with
; its motors running. Only NSIS's own plugins are used, and nothing depends on the width of a pointer.
!include LogicLib.nsh

!define ROBOT_COMMAND "$INSTDIR\robot-nxt-control"
!define ROBOT_APP "$INSTDIR\${APP_EXECUTABLE_FILENAME}"
!define ROBOT_MOST_PROCESSES 16384
; PROCESS_TERMINATE | PROCESS_QUERY_LIMITED_INFORMATION
!define ROBOT_PROCESS_RIGHTS 0x1001
!define ROBOT_STILL_ACTIVE 259

; Adds to $R0 the number of other processes whose executable's path starts with PREFIX. ACTION is count or end.
!macro robotProcesses ACTION PREFIX
  StrLen $9 "${PREFIX}"
  System::Call 'kernel32::GetCurrentProcessId() i .r8'
  IntOp $2 ${ROBOT_MOST_PROCESSES} * 4
  System::Alloc $2
  Pop $0
  System::Call 'kernel32::K32EnumProcesses(p r0, i r2, *i 0 r1)'
  ${DoWhile} $1 > 0
    IntOp $1 $1 - 4
    IntPtrOp $2 $0 + $1
    System::Call '*$2(i .r3)'
    ${IfThen} $3 = $8 ${|} ${Continue} ${|}
    System::Call 'kernel32::OpenProcess(i ${ROBOT_PROCESS_RIGHTS}, i 0, i r3) p .r4'
    ${IfThen} $4 P= 0 ${|} ${Continue} ${|}
    System::Call 'kernel32::QueryFullProcessImageNameW(p r4, i 0, w .r5, *i ${NSIS_MAX_STRLEN}) i .r6'
    System::Call 'kernel32::GetExitCodeProcess(p r4, *i .r7)'
    StrCpy $5 $5 $9
    ${If} $6 <> 0
    ${AndIf} $7 = ${ROBOT_STILL_ACTIVE}
    ${AndIf} $5 == "${PREFIX}"
      IntOp $R0 $R0 + 1
      !if ${ACTION} == end
        System::Call 'kernel32::TerminateProcess(p r4, i 1)'
      !endif
    ${EndIf}
    System::Call 'kernel32::CloseHandle(p r4)'
  ${Loop}
  System::Free $0
!macroend

; Every command of package.json begins with one of these.
!macro robotLaunchers ACTION
  !insertmacro robotProcesses ${ACTION} "${ROBOT_COMMAND}"
  !insertmacro robotProcesses ${ACTION} "$INSTDIR\ev3-"
  !insertmacro robotProcesses ${ACTION} "$INSTDIR\microbit-"
  !insertmacro robotProcesses ${ACTION} "$INSTDIR\nt-"
  !insertmacro robotProcesses ${ACTION} "$INSTDIR\nx-"
!macroend

; Leaves in $R0 how many of our processes there were.
!macro robotAll ACTION
  StrCpy $R0 0
  !insertmacro robotLaunchers ${ACTION}
  !insertmacro robotProcesses ${ACTION} "${ROBOT_APP}"
!macroend

!macro robotRepeatUntilGone ACTION TENTHS_OF_A_SECOND
  ${For} $R1 1 ${TENTHS_OF_A_SECOND}
    !insertmacro robotAll ${ACTION}
    ${IfThen} $R0 = 0 ${|} ${Break} ${|}
    Sleep 100
  ${Next}
!macroend

!macro customCheckAppRunning
  System::Store S
  !insertmacro robotAll count
  ${If} $R0 > 0
    ${If} ${Cmd} `MessageBox MB_OKCANCEL|MB_ICONEXCLAMATION "${PRODUCT_NAME} is in use, by its window or by an LLM host.$\n$\nOK stops the motors and closes it. Restart the host afterwards." /SD IDOK IDCANCEL`
      Quit
    ${EndIf}
    nsExec::Exec /TIMEOUT=15000 '"${ROBOT_COMMAND}.exe" hub stop'
    Pop $0
    ; A hub with another ROBOT_HOME did not hear that. It stops a host's motors when the host's launcher ends.
    !insertmacro robotLaunchers end
    !insertmacro robotRepeatUntilGone count 30
    !insertmacro robotRepeatUntilGone end 50
    ${If} $R0 > 0
      MessageBox MB_OK|MB_ICONSTOP "${PRODUCT_NAME} cannot be closed. Quit it and every LLM host, then try again." /SD IDOK
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${EndIf}
  System::Store L
!macroend
