from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the names in `import` lines, so that modules can be cached for good."""

    support_js_module_import_aggregation = True
