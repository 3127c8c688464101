import gc
from functools import lru_cache
from importlib import import_module

from django.conf import settings
from django.template import engines

# docs/performance.md gives what this comes to in memory.
MOST_ENTRIES = 130_000
# Their arguments have only a few values, such as the 52 cards.
SMALL = 600


def test_a_workers_caches_have_a_ceiling():
    import_module(settings.ROOT_URLCONF)
    assert engines["django"].engine.template_libraries
    caches = [
        one.cache_info()
        for one in gc.get_objects()
        if type(one) is type(lru_cache(len))
        and getattr(one, "__module__", "").startswith(("game.", "accounts.", "cassino_site."))
    ]
    assert 0 < sum(cache.maxsize or 0 for cache in caches) <= MOST_ENTRIES
    assert all(cache.currsize < SMALL for cache in caches if cache.maxsize is None)
