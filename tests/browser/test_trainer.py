"""The trainer. Deals are random, so each game here is played in a way that suits any deal."""

import csv

import pytest
from driving import at, costs, solve, take_away, tap
from playwright.sync_api import expect


def test_dice_and_a_review_whose_costs_are_the_explorers(visit):
    page = visit("trainer")
    solve(page, "trainer-dice")
    expect(at(page, "their-dice").locator('[data-face="hidden"]')).to_have_count(2)
    faces = "all => all.map((die) => die.dataset.face).join('')"
    hand = at(page, "own-dice").locator(".die").evaluate_all(faces)
    page.reload()
    tap(page, "raise-4x6")  # The highest bid can only be challenged.
    expect(at(page, "dice-result")).to_be_in_viewport()
    assert at(page, "own-dice").locator(".die").evaluate_all(faces) == hand
    expect(at(page, "their-dice").locator('[data-face="hidden"]')).to_have_count(0)
    expect(at(page, "review")).to_contain_text("A bluff: it is true")
    [opening] = costs(page)
    assert opening > 0.1

    tap(page, "dice-again")
    bid = page.locator(".history .bid").get_attribute("data-action")
    second_hand = at(page, "own-dice").locator(".die").evaluate_all(faces)
    tap(page, "challenge")
    expect(at(page, "review")).to_contain_text("is false")
    [answer] = costs(page)
    expect(at(page, "sitting-total")).to_have_text(f"{100 * (opening + answer):.1f}")

    for steps, held, action, cost in [
        ("", hand, "4x6", opening),
        (f"/{bid}", second_hand, "challenge", answer),
    ]:
        page.evaluate(f"location.hash = 'explorer{steps}'")
        expect(at(page, "spot").locator(".history li")).to_have_count(len(steps[:1]))
        tap(page, f"hand-{held}")
        rows = csv.DictReader(take_away(page, "hand", "csv").splitlines())
        wins = {row["Action"]: float(row["Wins"]) for row in rows}
        assert max(wins.values()) - wins[action] == pytest.approx(cost, abs=2e-6)


def test_cards_and_their_review(visit):
    page = visit("trainer")
    tap(page, "game-cards")
    expect(at(page, "their-cards").locator(".down")).to_have_count(5)
    tap(page, "verb-guess", page.locator("button.playing-card.mine").first)
    expect(at(page, "card-result")).to_have_text("You lose")
    expect(at(page, "card-result")).to_be_in_viewport()
    expect(at(page, "review")).to_contain_text("\N{MINUS SIGN}53.9 points")
    expect(at(page, "review")).to_contain_text("cannot be face down")

    tap(page, "card-again", page.locator("button.playing-card:not(.mine, .shown):enabled").first)
    page.reload()
    expect(at(page, "log")).to_contain_text("You name")
    if not at(page, "card-result").is_visible():
        tap(page, "verb-guess", page.locator("button.playing-card.mine").first)
    expect(at(page, "their-cards").locator(".down")).to_have_count(0)
    assert costs(page) == sorted(costs(page), reverse=True)
    expect(page.get_by_role("heading", name="of 2")).to_be_visible()
    tap(page, "trainer-deck-n-more")
    expect(at(page, "card-result")).to_have_count(0)
    expect(page.get_by_role("heading", name="of 2")).to_be_visible()
