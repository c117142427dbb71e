@echo off
rem Double-click this file to open the lessons. The window stays open if something goes wrong.
pushd "%~dp0"
if not exist run.py goto packed
rem Only Python 3.11 and newer have tomllib.
set python=py
%python% -c "import tomllib" >nul 2>&1
if %errorlevel% neq 0 set python=python
%python% -c "import tomllib" >nul 2>&1
if %errorlevel% neq 0 goto missing
%python% run.py %*
if %errorlevel% equ 0 exit /b 0
goto wait
:packed
echo Unpack the whole zip file first, and start this file from the new folder.
goto wait
:missing
echo dos-edu needs Python 3.11 or newer. Get it from https://www.python.org/downloads/
:wait
pause
exit /b 1
