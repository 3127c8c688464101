from collections.abc import Iterable
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the names in our modules' `import` lines, so that they can be cached for good.

    Django's own switch for this covers every script, and trips on comments in htmx's extensions.
    """

    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        (
            "js/*.js",
            [(r'(?P<matched>(?P<lead>import|from) "(?P<url>\.[^"]+)";)', '%(lead)s "%(url)s";')],
        ),
    )

    def compress_files(self, paths: Iterable[str]) -> Any:
        """Pages ask only for hashed names, and skipping the others halves the first start."""
        return super().compress_files(set(paths) - self.hashed_files.keys())
