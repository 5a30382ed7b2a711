; The program goes in a folder of its own, app\, which an upgrade replaces whole.
; The player's folder is elsewhere, and nothing here touches it.

Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 32
ManifestDPIAware true
RequestExecutionLevel user

!include MUI2.nsh
!include WinVer.nsh

!define APP "$INSTDIR\app"
!define PROGRAM "${APP}\Stavrolexo.exe"
!define CLASSES "Software\Classes"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Stavrolexo"

Name "Stavrolexo"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Stavrolexo"
InstallDirRegKey HKCU "${LISTED}" "InstallLocation"
BrandingText "Stavrolexo ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "Stavrolexo"
VIAddVersionKey /LANG=0 "FileDescription" "Stavrolexo setup"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" "See the licences folder"

!define MUI_ICON "${SCRATCH}/icon.ico"
!define MUI_UNICON "${SCRATCH}/icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SCRATCH}/side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Stavrolexo"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TITLE "$(ReadyTitle)"
!define MUI_FINISHPAGE_TEXT "$(Ready)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "$(PlayNow)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(GamesStay)"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses, and the first serves for any other.
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "Greek"

!macro Say key english greek
    LangString ${key} ${LANG_ENGLISH} "${english}"
    LangString ${key} ${LANG_GREEK} "${greek}"
!macroend

!insertmacro Say Welcome \
    "A word game for two, in Greek and English.$\n$\nIt installs in about a minute. If you have it already, your games and friends are kept." \
    "Ένα παιχνίδι λέξεων για δύο, στα ελληνικά και στα αγγλικά.$\n$\nΗ εγκατάσταση θέλει περίπου ένα λεπτό. Αν το έχεις ήδη, οι παρτίδες και οι φίλοι σου μένουν όπως είναι."
!insertmacro Say ReadyTitle "Ready to play" "Όλα έτοιμα"
!insertmacro Say Ready \
    "You will find Stavrolexo on your desktop and in the Start menu." \
    "Θα βρεις το Stavrolexo στην επιφάνεια εργασίας και στο μενού Έναρξη."
!insertmacro Say PlayNow "Open it now" "Άνοιξέ το τώρα"
!insertmacro Say Preparing "Teaching the computer its words…" "Ο υπολογιστής μαθαίνει τις λέξεις…"
!insertmacro Say StillOpen \
    "Stavrolexo is open. Close it, and then try again." \
    "Το Stavrolexo είναι ανοιχτό. Κλείσε το και ξαναδοκίμασε."
!insertmacro Say TooOld "Stavrolexo needs Windows 10 or later." "Το Stavrolexo θέλει Windows 10 ή νεότερα."
!insertmacro Say GameFile "Stavrolexo game" "Παρτίδα Stavrolexo"
!insertmacro Say GamesStay \
    "Stavrolexo will be removed. Your games, friends and settings stay on this computer." \
    "Το Stavrolexo θα αφαιρεθεί. Οι παρτίδες, οι φίλοι και οι ρυθμίσεις σου θα μείνουν στον υπολογιστή."

; A program that is running cannot be opened for writing. An app\ that is not ours is left alone.
!macro RemoveProgram
    ${If} ${FileExists} "${PROGRAM}"
        ${Do}
            ClearErrors
            FileOpen $0 "${PROGRAM}" a
            ${IfNot} ${Errors}
                FileClose $0
                ${Break}
            ${EndIf}
            MessageBox MB_RETRYCANCEL|MB_ICONINFORMATION "$(StillOpen)" /SD IDCANCEL IDRETRY +3
            SetErrorLevel 2
            Quit
        ${Loop}
        RMDir /r "${APP}"
    ${EndIf}
!macroend

!macro OpensWithGame class description
    WriteRegStr HKCU "${CLASSES}\${class}" "" "${description}"
    WriteRegStr HKCU "${CLASSES}\${class}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${class}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    SetDetailsPrint listonly
    !insertmacro RemoveProgram
    SetOutPath "${APP}"
    ; First, so that an installation that was cut short is known as ours.
    File "${SCRATCH}/app/Stavrolexo.exe"
    File /r /x Stavrolexo.exe "${SCRATCH}/app/*"

    ; The word tables would double the download, and take seconds to build.
    SetDetailsPrint textonly
    DetailPrint "$(Preparing)"
    SetDetailsPrint listonly
    ExecWait '"${APP}\pythonw.exe" -I -m stavrolexo.core.engine.preparing tables el en'

    CreateShortcut "$SMPROGRAMS\Stavrolexo.lnk" "${PROGRAM}"
    CreateShortcut "$DESKTOP\Stavrolexo.lnk" "${PROGRAM}"
    WriteRegStr HKCU "${CLASSES}\.stavrolexo" "" "Stavrolexo.Game"
    !insertmacro OpensWithGame "Stavrolexo.Game" "$(GameFile)"
    !insertmacro OpensWithGame "stavrolexo" "URL:Stavrolexo"
    WriteRegStr HKCU "${CLASSES}\stavrolexo" "URL Protocol" ""
    !insertmacro TellExplorer

    WriteUninstaller "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${LISTED}" "DisplayName" "Stavrolexo"
    WriteRegStr HKCU "${LISTED}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTED}" "DisplayIcon" "${PROGRAM}"
    WriteRegStr HKCU "${LISTED}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTED}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTED}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTED}" "NoRepair" 1
SectionEnd

Section "Uninstall"
    !insertmacro RemoveProgram
    Delete "$SMPROGRAMS\Stavrolexo.lnk"
    Delete "$DESKTOP\Stavrolexo.lnk"
    DeleteRegKey HKCU "${CLASSES}\.stavrolexo"
    DeleteRegKey HKCU "${CLASSES}\Stavrolexo.Game"
    DeleteRegKey HKCU "${CLASSES}\stavrolexo"
    DeleteRegKey HKCU "${LISTED}"
    !insertmacro TellExplorer
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
SectionEnd
