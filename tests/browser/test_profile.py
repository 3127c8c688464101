from playwright.sync_api import expect

from tests.accounts.ratings import give_rating, leave, rated
from tests.accounts.test_progress import TRAIL, graded
from tests.browser.tables import PHONE, set_font
from tests.daily.deals import try_deal
from tests.matches import play_to
from tests.users import make_user, player_of, signed_in


def test_a_rated_player_joins_the_leaderboard_on_a_phone(new_tab, site_url):
    user = give_rating(make_user("Wolfeschlegelsteinhausenberger"), 1400)
    leave(rated(user))
    graded(user, (TRAIL, 1))
    tab = new_tab(PHONE)
    cookie = signed_in(user).cookies["sessionid"]
    tab.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": site_url}])

    tab.page.goto("/accounts/profile/")
    for shown in ("[data-balance]", "[data-rating]"):
        expect(tab.page.locator(shown)).to_be_in_viewport()
    found = tab.violations()
    assert tab.page_overflow()[0] == 0

    tab.page.get_by_role("main").get_by_role("link", name="Leaderboard").click()
    tab.button("Join the leaderboard").click()
    expect(tab.page.locator("tr[aria-current]")).to_contain_text(str(user.rating.points))
    assert found + tab.violations() == []
    assert tab.page_overflow()[0] == 0

    play_to(try_deal(player_of(user)))
    set_font(tab, 32)
    for path in ("/leaderboard/", "/accounts/ledger/", "/puzzles/"):
        tab.page.goto(path)
        assert tab.page_overflow()[0] == 0, path
