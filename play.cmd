@echo off
rem Sets up whatever is missing, then runs Tableghost with the same arguments. Windows' counterpart of ./play.
setlocal
set "PYTHONPATH=%~dp0."
set "prepare=%~dp0scripts\prepare.py"
set "own=%~dp0.venv-windows\Scripts\python.exe"
set "python="
set "status=1"
rem Started inside a ZIP file, this file is unpacked alone.
if not exist "%prepare%" goto packed
call :try "%own%"
for %%v in (3.13 3.12 3.11 3.14 3.15) do call :try py -%%v
call :try python
if not defined python call :fetch
if not defined python goto no_python
%python% "%prepare%"
if errorlevel 1 goto failed
"%own%" -P -m assistant %*
set "status=%errorlevel%"
if %status% equ 0 exit /b 0
goto failed

:try
if defined python exit /b
%* "%prepare%" suits <nul >nul 2>&1
if %errorlevel% equ 0 set python=%*
exit /b

:fetch
rem python.org's install manager comes without a Python, and fetches one only when it is called this way.
call pymanager help <nul >nul 2>&1
if %errorlevel% neq 0 exit /b
>&2 echo I am installing Python 3.13. Ich installiere Python 3.13.
call pymanager exec -V:3.13-64 -V <nul >&2
call :try pymanager exec -V:3.13-64
exit /b

:packed
>&2 echo Unpack the whole ZIP file first, with "Extract all", and start play.cmd in the new folder.
>&2 echo Entpacke erst die ganze ZIP-Datei mit "Alle extrahieren" und starte play.cmd im neuen Ordner.
goto failed

:no_python
>&2 echo Tableghost needs Python 3.11 to 3.15 for 64-bit Windows (x64); install Python 3.14 from python.org and run this again.
>&2 echo Tableghost braucht Python 3.11 bis 3.15 als 64-Bit-Version (x64); installiere Python 3.14 von python.org und starte noch einmal.
:failed
rem After a double click, the window would close before anyone has read why.
if "%~1"=="" pause >&2
exit /b %status%
