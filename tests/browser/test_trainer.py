"""The trainer. Deals are random, so each game here is played in a way that suits any deal."""

import csv
import re

import pytest
from driving import at, costs, save, set_fields, solve, take_away, tap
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
    expect(at(page, "review")).to_contain_text(re.compile(r"equilibrium does this [<>]?\d+%"))
    expect(at(page, "worst-game")).to_contain_text(f"Round {1 + (answer > opening)}, holding")
    expect(at(page, "own-dice").locator("[data-counted]")).to_have_count(2)
    expect(at(page, "sitting-total")).to_have_text(f"{100 * (opening + answer):.1f}")

    for steps, held, action, cost in [
        ("", hand, "4x6", opening),
        (f"/{bid}", second_hand, "Challenge", answer),
    ]:
        page.evaluate(f"location.hash = 'explorer{steps}'")
        expect(at(page, "spot").locator(".history li")).to_have_count(len(steps[:1]))
        tap(page, f"hand-{held}")
        rows = csv.DictReader(take_away(page, "hand", "csv").splitlines())
        wins = {row["Action"]: float(row["Wins"]) for row in rows}
        shortfall = max(wins.values()) - wins[action]
        # What is within the solve's own error costs nothing.
        assert shortfall == pytest.approx(cost, abs=2e-6) or (cost == 0 and shortfall < 0.06)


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


def second_seat(page, seed):
    """Deals the card game of this seed, in which the opponent moves first."""
    tap(page, "game-cards")
    save(page, "card-sitting", seed=seed, past=[{"won": False, "decisions": []}])


@pytest.mark.on("server")
@pytest.mark.parametrize(
    ("seed", "names", "reason"),
    [
        (1, [10], "You have just shown that card"),  # They ask for my 10.
        (8, [8], "show the card if they bluffed"),  # They bluff with their 8.
        (8, [1, 8], "show the card that they bluffed with"),
    ],
)
def test_naming_a_card_again_gets_its_true_reason(visit, seed, names, reason):
    page = visit("trainer")
    second_seat(page, seed)
    tap(page, *(f"card-{card}" for card in names))
    page.locator('[data-key="my-move"], [data-key="review"]').wait_for()
    if at(page, "my-move").is_visible():
        tap(page, "verb-guess", "card-1")
    expect(at(page, "review")).to_contain_text(reason)


@pytest.mark.on("server")
def test_a_game_that_ends_before_my_first_move_is_not_scored(visit):
    page = visit("trainer")
    second_seat(page, 1)
    # With so many cards face down, the opponent guesses at once.
    set_fields(page, **{"trainer-deck-n": 1, "trainer-deck-m": 1, "trainer-deck-hidden": 5})
    expect(at(page, "review")).to_contain_text("not scored")
    tap(page, "trainer-deck-hidden-more", "trainer-deck-hidden-more")
    expect(page.get_by_role("heading", name="Won 0 of 0")).to_be_visible()
