@echo off
rem Double-click this file to open the lessons. The window stays open if something goes wrong.
pushd "%~dp0"
if not exist run.py echo Unpack the whole zip file first, and start this file from the new folder.& goto failed
set "found="
for %%p in (python py) do %%p -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "found=%%p"
if not defined found echo dos-edu needs Python 3.11 or newer. Get it from https://www.python.org/downloads/& goto failed
%found% run.py %*
if %errorlevel% equ 0 exit /b 0
:failed
pause
exit /b 1
