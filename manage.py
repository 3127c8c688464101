#!/usr/bin/env python
"""Django's usual entry point. The installed `cassino` command does the same."""

import sys

from cassino_site.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
