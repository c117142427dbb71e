#!/bin/sh
# Double-click this file to open the lessons. The window stays open if something goes wrong.
cd "$(dirname "$0")" || exit
# Apple's own python3 is too old, and may come before the one from python.org or Homebrew.
for python in python3 /usr/local/bin/python3 /opt/homebrew/bin/python3 ""; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
done
[ -n "$python" ] || echo "dos-edu needs Python 3.11 or newer. Get it from https://www.python.org/downloads/"
[ -n "$python" ] && "$python" run.py "$@" && exit
printf "Press Enter to close this window."
read -r _
exit 1
