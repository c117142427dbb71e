#!/bin/sh
# Run this file to open the lessons. The window stays open if something goes wrong.
if [ ! -t 0 ]; then # A file manager started it, with no window for messages or for stopping it.
    for terminal in "x-terminal-emulator -e" "ptyxis --" "gnome-terminal --" "konsole -e" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec $terminal "$0" "$@"
    done
fi
cd "$(dirname "$0")" || exit
command -v python3 >/dev/null || echo "dos-edu needs Python 3.11 or newer. Install the package python3, or see https://www.python.org/downloads/"
command -v python3 >/dev/null && python3 run.py "$@" && exit
printf "Press Enter to close this window."
read -r _
exit 1
