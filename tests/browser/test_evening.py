"""The table through a whole match, and the friends whose habits it learns."""

import json
import subprocess

import pytest
from driving import (
    advised,
    alert,
    at,
    dice_left,
    downloaded,
    finish,
    said,
    set_fields,
    set_up_table,
    tap,
    tap_bids,
    tap_dice,
)
from hosts import BINARY, ROOT
from playwright.sync_api import expect


@pytest.mark.on("server", "site", "site-firefox")
def test_a_perudo_match_from_start_to_finish(visit):
    page = visit("table")
    set_up_table(page, full__cup=2, players=3, name__1="Ann", table__preset=["perudo"])
    tap_dice(page, "25")
    finish(page, "4x6", loser=1)
    dice_left(page, 2, 1, 2)
    expect(at(page, "last-round")).to_have_text("Ann lost")
    expect(at(page, "opener")).to_have_value("1")
    expect(at(page, "palifico")).to_be_in_viewport()

    page.reload()
    tap_bids(page, "2x3")
    expect(at(page, "bid-3x4")).to_be_disabled()
    tap(page, "end-bidding", "lost-1")
    dice_left(page, 2, "out", 2)
    expect(at(page, "palifico")).to_have_count(0)
    expect(at(page, "opener")).to_have_value("2")

    finish(page, "2x4", loser=0)
    tap(page, "reopen")
    dice_left(page, 2, "out", 2)
    tap(page, "lost-2")
    finish(page, "2x4", loser=2)
    expect(at(page, "winner")).to_have_text("I win the match")
    tap(page, "new-match")
    dice_left(page, 2, 2, 2)


def test_doubling_for_drinks(visit):
    page = visit("table")
    set_up_table(page, table__preset=["bar"], table__penalty=["drink"], table__pi=True)
    tap_dice(page, "22334")
    tap_bids(page, "9x5")
    advised(page, "pi")
    tap(page, "take-advice", "end-bidding", "call-1-fanpi", "end-bidding", "call-0-open")
    assert said(page) == ["9x5", "pi", "fanpi", "open"]
    tap(page, "lost-1")
    dice_left(page, 5, "5drank 4")
    set_up_table(page, drinks__1=3)
    dice_left(page, 5, "5drank 3")


def test_calza_out_of_turn_wins_a_die_back(visit):
    page = visit("table")
    set_up_table(page, players=3, table__preset=["perudo"], table__calza=True)
    tap_bids(page, "5x3", "6x3")
    tap(page, "end-bidding", "call-0-challenge", "lost-0")
    tap_bids(page, "5x3", "6x3")
    tap(page, "end-bidding", "call-0-calza", page.get_by_role("button", name="It was exact"))
    dice_left(page, 5, 5, 5)
    expect(at(page, "opener")).to_have_value("0")


@pytest.mark.on("site")
def test_corrections_lose_nothing_and_leave_no_trace(visit):
    page = visit("table")
    set_up_table(page, players=3, name__1="Ann", name__2="Bo", table__preset=["bar"])
    finish(page, "6x4", loser=1)
    tap(page, "setup", "cup-0-fewer", "cup-0-more", "players-more", "done")
    dice_left(page, 5, 4, 5, 5)
    tap(page, "setup", "players-fewer", "done", "add-3", "new-round", "reopen", "setup", "reopen")
    tap(page, "lost-2")
    dice_left(page, 5, 5, 4)

    tap_dice(page, "11446")
    tap_bids(page, "6x4", "7x4")
    speakers = page.locator(".history li > small")
    tap(page, "my-turn")
    expect(speakers).to_have_text(["?", "?"])
    tap(page, "undo")
    expect(speakers).to_have_text(["Bo", "Me"])
    tap(page, "setup", "new-match")
    dice_left(page, 5, 5, 5)


@pytest.mark.on("server")
def test_a_cup_that_the_rules_refuse_can_be_corrected(visit):
    page = visit("table/setup")
    tap(page, "table-switches")
    set_fields(page, name__1="Ann", table__straight=["reroll"])
    tap(page, "done")
    tap_bids(page, "3x4")
    tap(page, "end-bidding")
    tap_dice(page, "23456", keypad="show-1")
    expect(alert(page)).to_contain_text("Change that cup")
    tap(page, "shown-1-0", "show-1-6", "lost-1")
    dice_left(page, 5, 4)


def test_habits_are_learnt_and_the_command_reads_their_file(visit, tmp_path):
    page = visit("table")
    set_up_table(page, name__1="<b>Ann", model=["bayes"])
    tap_bids(page, "3x6")
    tap(page, "end-bidding")
    tap_dice(page, "23445", keypad="show-1")
    tap(page, "lost-1")
    finish(page, "4x2", loser=1)
    tap(page, "reopen", "undo", "undo")
    finish(page, "3x2", loser=0)

    page.reload()
    tap(page, "setup", "friends")
    with downloaded(page) as texts:
        tap(page, "export")
    expect(at(page, "habits").locator("tbody tr > :nth-child(-n+2)")).to_have_text(["<b>Ann", "2"])
    assert [round["bids"] for round in json.loads(texts[0])["rounds"]] == ["3x6", "3x2"]
    (tmp_path / "profiles.json").write_text(texts[0], "utf-16")
    learn = [BINARY, "dice", "learn", "--profiles", tmp_path / "profiles.json", "--json"]
    [ann] = json.loads(subprocess.check_output(learn))["players"]
    assert (ann["name"], ann["rounds"], ann["cups_seen"]) == ("<b>Ann", 2, 1)

    at(page, "import").set_input_files(tmp_path / "profiles.json")
    expect(alert(page)).to_contain_text("Players known: 1")
    expect(at(page, "habits").locator("tbody td").first).to_have_text("2")
    at(page, "import").set_input_files(ROOT / "README.md")
    expect(alert(page)).to_contain_text("not a profiles file")


def test_imported_habits_give_the_commands_advice(visit):
    page, profiles = visit("table/setup/friends"), ROOT / "tests/stored/bfa6f49/profiles.json"
    name = json.loads(profiles.read_text("utf-8"))["players"][0]["name"]
    at(page, "import").set_input_files(profiles)
    expect(at(page, "habits")).to_contain_text(name)
    tap(page, "back")
    at(page, "name-1").fill(name.upper())
    at(page, "model").select_option("bayes")
    tap(page, "done")
    tap_dice(page, "12336")
    tap_bids(page, "4x5")
    advise = [BINARY, "dice", "advise", "--hand", "12336", "--bids", "4x5", "--json"]
    known, typical = (
        json.loads(subprocess.check_output([*advise, *more]))["options"][0]["win"]
        for more in (["--profiles", profiles, "--opponent", name], ["--model", "bayes"])
    )
    expect(at(page, "options")).to_be_visible()
    if not at(page, "save-advice").is_visible():
        tap(page, "options")
    with downloaded(page) as texts:
        at(page, "save-advice").select_option("csv")
    win = float(texts[0].splitlines()[1].split(",")[-1])
    assert win == pytest.approx(known, abs=1e-5) != typical


@pytest.mark.on("site")
def test_a_round_that_was_exported_and_imported_is_still_taken_back(visit, tmp_path):
    page = visit("table")
    set_up_table(page, name__1="Ann", model=["odds"])
    finish(page, "3x4", loser=1)
    tap(page, "setup", "friends")
    with downloaded(page) as texts:
        tap(page, "export")
    (tmp_path / "profiles.json").write_text(texts[0], "utf-8")
    at(page, "import").set_input_files(tmp_path / "profiles.json")
    expect(alert(page)).to_contain_text("Imported")
    tap(page, "dismiss", "back", "reopen", "undo", "undo")
    finish(page, "3x5", loser=1)
    tap(page, "setup", "friends")
    with downloaded(page) as texts:
        tap(page, "export")
    assert [round["bids"] for round in json.loads(texts[0])["rounds"]] == ["3x5"]


@pytest.mark.on("server-phone")
def test_settings_for_one_match_leave_the_last_and_the_next_alone(visit):
    page = visit("table")
    set_up_table(page, full__cup=2, cup__1=1, model=["odds"])
    finish(page, "1x4", loser=1)
    for step in ("players-more", "players-fewer"):
        tap(page, "setup", step, "done")
        expect(at(page, "winner")).to_have_text("I win the match")
    tap(page, "new-match")
    dice_left(page, 2, 2)
    expect(at(page, "bid-2x4")).to_be_enabled()
    set_up_table(page, cup__0=0)
    expect(at(page, "winner")).to_have_text("Opponent wins the match")

    tap(page, "new-match")
    finish(page, "1x4", loser=1)
    tap(page, "setup", "full-cup-fewer", "full-cup-more", "done")
    dice_left(page, 2, 1)
    set_up_table(page, players=3, cup__0=0)
    finish(page, "1x4", loser=1)
    expect(at(page, "winner")).to_have_text("Player 3 wins the match")
    set_up_table(page, players=2)
    dice_left(page, 2, 2)


@pytest.mark.on("server-phone")
def test_a_showdown_marks_the_dice_that_count_and_a_sign_says_when_ones_do_not(visit):
    page = visit("table")
    set_up_table(page, model=["odds"])
    counted = at(page, "held").locator('[data-counted="yes"]')
    tap_dice(page, "12336")
    tap_bids(page, "2x3")
    tap(page, "end-bidding")
    expect(counted).to_have_count(3)
    expect(at(page, "my-count")).to_have_text("Your cup counts 3.")
    expect(at(page, "lost-wild")).to_have_count(0)
    tap(page, "undo", "undo")
    tap_bids(page, "2x1", "2x3")
    expect(at(page, "lost-wild")).to_contain_text("no longer wild")
    tap(page, "end-bidding")
    expect(counted).to_have_count(2)
