; Installs for one user, with no administrator. windows_setup.py gives the values in capitals.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name "Keyboard"
BrandingText "Keyboard ${VERSION}"
OutFile "${OUT}"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\keyboard-app"
!define ICON "$INSTDIR\keyboard-app.ico"
!define PYTHON "$INSTDIR\pythonw.exe"
InstallDir "$LOCALAPPDATA\Programs\Keyboard"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${BUNDLE}/keyboard-app.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEPAGE_TITLE "Install Keyboard"
!define MUI_WELCOMEPAGE_TEXT "Keyboard suggests your next word, corrects spelling and learns how \
  you write. Nothing that you write leaves this computer.$\n$\nIt is installed for you alone, and \
  needs no administrator."
!define MUI_FINISHPAGE_TITLE "Keyboard is ready"
!define MUI_FINISHPAGE_TEXT "The Start menu has two new entries.$\n$\nKeyboard is the editor.$\n$\n\
  Floating keyboard types into your other programs."
!define MUI_FINISHPAGE_RUN "${PYTHON}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "-m keyboard_app"
!define MUI_FINISHPAGE_RUN_TEXT "Open Keyboard now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your documents stay, and so does \
  all that Keyboard has learned. To remove that too, first erase your profile in Keyboard."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program's file cannot be opened for writing, and half of it could not be replaced.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Close Keyboard and the floating keyboard, then \
      choose Retry." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

Section
  !insertmacro WaitUntilClosed "${PYTHON}"
  !insertmacro WaitUntilClosed "$INSTDIR\python.exe"
  ; An older version goes first, or its modules would linger among the new ones.
  ${If} ${FileExists} "${ICON}"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File /r "${BUNDLE}/*"

  SetOutPath "$DOCUMENTS"  ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\Keyboard.lnk" "${PYTHON}" "-m keyboard_app" "${ICON}" 0 \
    SW_SHOWNORMAL "" "Write with suggestions that learn from you"
  CreateShortcut "$SMPROGRAMS\Floating keyboard.lnk" "${PYTHON}" "-m keyboard_app float" "${ICON}" \
    0 SW_SHOWNORMAL "" "Type into any program, with suggestions"

  WriteRegStr HKCU "${ENTRY}" "DisplayName" "Keyboard"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "${ICON}"
  WriteRegStr HKCU "${ENTRY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed "${PYTHON}"
  !insertmacro WaitUntilClosed "$INSTDIR\python.exe"
  Delete "$SMPROGRAMS\Keyboard.lnk"
  Delete "$SMPROGRAMS\Floating keyboard.lnk"
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
