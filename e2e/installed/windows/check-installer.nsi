; Calls our include through electron-builder's own macro. Its whole template needs plugins that are a download.
OutFile "${OUTPUT}"
RequestExecutionLevel user
InstallDir "$LOCALAPPDATA\Programs\robot-nxt-control"
!include installer.nsh
!define PRODUCT_NAME "Robot NXT Control"
!define APP_EXECUTABLE_FILENAME "${PRODUCT_NAME}.exe"
!include allowOnlyOneInstallerInstance.nsh

; Fails if a file is still in use, as replacing it would.
!macro openForWriting NAME
  ClearErrors
  FileOpen $0 "$INSTDIR\${NAME}" a
  ${IfThen} ${Errors} ${|} SetErrorLevel 3 ${|}
  FileClose $0
!macroend

!ifdef BUILD_UNINSTALLER
  Section
    WriteUninstaller "$INSTDIR\uninstall.exe"
  SectionEnd
  Section Uninstall
!else
  Section
!endif
  !insertmacro CHECK_APP_RUNNING
  !insertmacro openForWriting "${APP_EXECUTABLE_FILENAME}"
  !insertmacro openForWriting robot-nxt-control-mcp-stdio.exe
SectionEnd
