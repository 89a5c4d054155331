"""The trainer. Deals are random, so each game here is played in a way that suits any deal."""

from driving import Visit, at, costs
from playwright.sync_api import expect


def test_dice_and_their_review(visit: Visit) -> None:
    page = visit("trainer")
    with page.expect_response("**/dice/games") as dealt:
        at(page, "trainer-dice-run").click()
    assert dealt.value.json()["showdown"] is None
    expect(at(page, "their-dice").locator('[data-face="hidden"]')).to_have_count(2)
    hand = at(page, "own-dice").inner_html()
    page.reload()
    assert at(page, "own-dice").inner_html() == hand

    at(page, "raise-4x6").click()  # The highest bid can only be challenged.
    expect(at(page, "dice-result")).to_be_visible()
    expect(at(page, "their-dice").locator('[data-face="hidden"]')).to_have_count(0)
    expect(at(page, "review")).to_contain_text("Better:")
    assert costs(page)[0] > 0.1

    at(page, "next-round").click()
    at(page, "challenge").click()
    expect(at(page, "review")).to_contain_text("Challenge in answer to")


def test_cards_and_their_review(visit: Visit) -> None:
    page = visit("trainer")
    at(page, "game-cards").click()
    at(page, "deal").click()
    expect(at(page, "their-cards").locator(".down")).to_have_count(5)
    mine = at(page, "my-cards").locator(".playing-card").first.inner_text()
    at(page, "verb-guess").click()
    at(page, f"card-{mine}").click()
    expect(at(page, "card-result")).to_have_text("You lose")
    expect(at(page, "review")).to_contain_text("\N{MINUS SIGN}53.9 points")

    at(page, "next-game").click()
    page.locator("button.playing-card:not(.mine, .shown):enabled").first.click()
    expect(at(page, "log")).to_contain_text("You name")
    if not at(page, "card-result").is_visible():
        at(page, "verb-guess").click()
        page.locator("button.playing-card.mine").first.click()
    expect(at(page, "their-cards").locator(".down")).to_have_count(0)
    assert costs(page) == sorted(costs(page), reverse=True)
