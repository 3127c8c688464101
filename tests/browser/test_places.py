import pytest

from tests.matches import start

ROWS = "links => new Set(links.map((link) => link.offsetTop)).size"


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (360, "light")])
def test_the_five_places_keep_to_one_row_in_spanish(new_tab, width, scheme):
    tab = new_tab((width, 640), locale="es", color_scheme=scheme)
    start(tab.player)
    for address in ("/", "/friends/", "/daily/", "/learn/", "/you/"):
        tab.page.goto(address)
        places = tab.page.locator("nav[data-places] a")
        assert places.all_inner_texts() == ["Jugar", "Amigos", "Diario", "Aprender", "Tú"]
        assert (places.evaluate_all(ROWS), tab.page_overflow()[0]) == (1, 0)
        assert tab.violations() == []
