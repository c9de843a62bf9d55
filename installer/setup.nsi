; The installer and the uninstaller. nsis.py defines VERSION, WORK, PAYLOAD and OUT.
; Neither touches the data folder.
;
;   /S          silent
;   /ALLUSERS   for every user of the computer, from an administrator's prompt
;   /D=FOLDER   another place; last, and without quotes

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
ShowInstDetails nevershow
ShowUninstDetails nevershow

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define ID "catch-my-feeling"
!define ICON "$INSTDIR\${ID}.ico"
!define PYTHON "$INSTDIR\runtime\pythonw.exe"
!define START "-m dashboard.desktop"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${ID}"

Name "$(title)"
OutFile "${OUT}"
BrandingText "$(title) ${VERSION}"

Var Scope ; "/ALLUSERS", or empty
Var DataFolder

!define MUI_ICON "${PAYLOAD}/${ID}.ico"
!define MUI_UNICON "${PAYLOAD}/${ID}.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/panel.bmp"
!define MUI_UNWELCOMEFINISHPAGE_BITMAP "${WORK}/panel.bmp"
; The page's shape follows the language's font, and would make the emblem an oval.
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH NoStretchNoCropNoAlign
!define MUI_UNWELCOMEFINISHPAGE_BITMAP_STRETCH NoStretchNoCropNoAlign

!define MUI_WELCOMEPAGE_TITLE "$(title)"
!define MUI_WELCOMEPAGE_TEXT "$(welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(installed)"
!define MUI_FINISHPAGE_TEXT "$(how_to_start)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "$(start_now)"
!define MUI_FINISHPAGE_RUN_FUNCTION StartNow
!insertmacro MUI_PAGE_FINISH

!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(removed)"
!define MUI_FINISHPAGE_TEXT "$(data_kept)"
!insertmacro MUI_UNPAGE_FINISH

!include "${WORK}/texts.nsh"

!macro ReadScope
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/ALLUSERS" $1
  ${IfNot} ${Errors}
    StrCpy $Scope "/ALLUSERS"
    SetShellVarContext all
  ${EndIf}
!macroend

!macro GiveUp MESSAGE
  MessageBox MB_OK|MB_ICONSTOP "${MESSAGE}" /SD IDOK
  SetErrorLevel 2
  Quit
!macroend

; Removes only what an installation put there, as /D may name a folder that holds other things.
!macro RemoveProgram
  ${If} ${FileExists} "${ICON}"
    ExecWait '"${PYTHON}" "$INSTDIR\runtime\setup\stop_running.py"'
    Delete "${PYTHON}" ; which fails while it runs, as it may for another user
    ${If} ${FileExists} "${PYTHON}"
      !insertmacro GiveUp "$(still_running)"
    ${EndIf}
    RMDir /r "$INSTDIR\runtime"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\${ID}.cmd"
    Delete "$INSTDIR\uninstall.exe"
    Delete "${ICON}"
  ${EndIf}
  ReadRegStr $0 SHCTX "${UNINSTALL_KEY}" DisplayName ; in the language of that installation
  ${If} $0 != ""
    Delete "$DESKTOP\$0.lnk"
    Delete "$SMPROGRAMS\$0.lnk"
  ${EndIf}
!macroend

Function .onInit
  !insertmacro ReadScope
  ${If} $INSTDIR == ""
    ReadRegStr $INSTDIR SHCTX "${UNINSTALL_KEY}" InstallLocation
  ${EndIf}
  ${If} $INSTDIR == ""
    ${If} $Scope == ""
      StrCpy $INSTDIR "$LOCALAPPDATA\Programs\${ID}"
    ${Else}
      StrCpy $INSTDIR "$PROGRAMFILES64\${ID}"
    ${EndIf}
  ${EndIf}
FunctionEnd

Function StartNow
  Exec '"${PYTHON}" ${START}'
FunctionEnd

Section
  SetDetailsPrint textonly
  DetailPrint "$(copying)"
  SetDetailsPrint none
  ${IfNot} ${FileExists} "${ICON}"
    ${If} ${FileExists} "$INSTDIR\runtime\*"
    ${OrIf} ${FileExists} "$INSTDIR\licences\*"
      !insertmacro GiveUp "$(folder_taken)"
    ${EndIf}
  ${EndIf}
  !insertmacro RemoveProgram
  ClearErrors
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ${If} ${Errors}
    !insertmacro GiveUp "$(cannot_write)"
  ${EndIf}
  File "${PAYLOAD}/${ID}.ico" ; first, as it marks the folder as ours should this be cut short
  File /r /x "${ID}.ico" "${PAYLOAD}/*"

  WriteRegStr SHCTX "${UNINSTALL_KEY}" DisplayName "$(title)"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" DisplayIcon "${ICON}"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe" $Scope'
  WriteRegStr SHCTX "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S $Scope'
  WriteRegDWORD SHCTX "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD SHCTX "${UNINSTALL_KEY}" NoRepair 1
  CreateShortcut "$DESKTOP\$(title).lnk" "${PYTHON}" "${START}" "${ICON}"
  CreateShortcut "$SMPROGRAMS\$(title).lnk" "${PYTHON}" "${START}" "${ICON}"

  SetDetailsPrint textonly
  DetailPrint "$(preparing)"
  SetDetailsPrint none
  ClearErrors
  ExecWait '"${PYTHON}" "$INSTDIR\runtime\setup\warm_up.py"' $0
  ${If} ${Errors}
  ${OrIf} $0 != 0
    !insertmacro GiveUp "$(does_not_run)"
  ${EndIf}
SectionEnd

Function un.onInit
  StrCpy $DataFolder "$LOCALAPPDATA\${ID}" ; should Python be unable to say
  !insertmacro ReadScope
FunctionEnd

Section Uninstall
  SetDetailsPrint none
  InitPluginsDir
  ExecWait '"${PYTHON}" "$INSTDIR\runtime\setup\name_data_folder.py" "$PLUGINSDIR\folder"'
  ClearErrors
  FileOpen $0 "$PLUGINSDIR\folder" r
  ${IfNot} ${Errors}
    FileReadUTF16LE $0 $DataFolder
    FileClose $0
  ${EndIf}
  !insertmacro RemoveProgram
  RMDir "$INSTDIR"
  DeleteRegKey SHCTX "${UNINSTALL_KEY}"
SectionEnd
