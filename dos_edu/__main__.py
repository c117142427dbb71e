"""`python -m dos_edu` is the `dos-edu` command."""

import sys

from dos_edu.cli import main

if __name__ == "__main__":
    sys.exit(main())
