import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE
from tests.conftest import DEAL
from tests.matches import start
from tests.review.reviews import TRAILS, abandon

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_review_outlasts_a_failure_and_its_worst_choice_is_tried_again(new_tab):
    tab = new_tab(PHONE)
    page, match = tab.page, abandon(start(tab.player, deal=DEAL), *TRAILS[:3])
    page.route("**/review/work/", lambda route: route.fulfill(status=503), times=1)

    page.goto(f"{match.get_absolute_url()}review/")
    expect(page.locator("#connection")).to_contain_text("Trying again")
    expect(page.locator("#review-status")).to_have_text("The review is ready.")
    expect(page.get_by_role("img", name="Your expected lead")).to_be_visible()
    assert tab.page_overflow()[0] == 0
    assert tab.violations() == []

    page.get_by_role("link", name="Try again : Round 1, move 1").first.click()
    page.wait_for_url("**/analysis/0/?moves=hidden*")
    tab.select("TD")
    expect(page.locator("#prompt")).to_contain_text("Trail 10♦")
    assert tab.offers() == []
    tab.button("Trail").click()
    tab.expect_ply(2)
    expect(page.locator(".instructions")).to_contain_text("That is the move of the match")
    assert tab.misfits() == []
    page.reload()
    tab.expect_ply(2)

    page.get_by_role("link", name="Step back").click()
    tab.expect_ply(0)
    page.get_by_role("link", name="Show me").click()
    expect(tab.offer("trail KD")).to_be_visible()
    assert (tab.misfits(), tab.violations(), tab.page_overflow()) == ([], [], [0, 0])
    assert page.locator(".instructions").bounding_box()["height"] > 0.4 * PHONE[1]
    hand = tab.card("TD").bounding_box()
    tab.select("KD")
    expect(page.locator("#trail")).to_be_in_viewport(ratio=0.99)
    assert (tab.card("TD").bounding_box(), tab.page_overflow()) == (hand, [0, 0])
    page.locator(".ranked [data-offer='trail KD']").click()
    tab.expect_ply(2)

    page.get_by_role("link", name="Review").click()
    expect(page.locator(".decision:target")).to_be_in_viewport()
