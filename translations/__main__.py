"""`make messages`: brings each catalogue up to date, compiles it, and lists what is left to do."""

import os
import sys

from translations import catalogues
from translations.checks import faults
from translations.extraction import extracted


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cassino_site.settings")
    source = extracted()
    found = []
    for locale, path in catalogues.po_files().items():
        catalogues.write(path, catalogues.updated(path, locale, source))
        found += [f"{locale}: {fault}" for fault in faults(path, source)]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
