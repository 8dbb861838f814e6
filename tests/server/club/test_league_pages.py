"""The league on the screen and in plain lines."""

import pytest

from tests.server.club.leagues import Club
from tests.server.club.members import members
from tests.server.club.test_club_page import visit


@pytest.fixture
async def club(lobbies, clock):
    return Club(await lobbies.open(), lobbies.folder, clock)


async def test_signing_up_in_plain_says_when_the_season_begins(club):
    await club.sign_up("bo", "cy")
    (ada,) = await members(club.lobby, "ada")
    greeting, page, signed, rules = await visit(club.lobby, ada, "league", "sign up", "rules")
    assert "The league: needs 1 more player; 2 signed up" in greeting
    assert "The first season needs 1 more player. You are not signed up." in page
    assert "The first season begins in 3 days. You are signed up." in signed
    assert "A tie goes to wins among those who are level" in rules


@pytest.mark.parametrize("is_interactive", [True, False])
async def test_plain_reads_the_cross_table_as_sentences(club, is_interactive):
    await club.begin(4)
    await club.beat("bo", "ada")
    await club.operate("ban", "di")
    ada = club.players["ada"]
    _, page, game = await visit(club.lobby, ada, "league", "cy", is_interactive=is_interactive)
    assert "4 of 6 games are over." in page
    told = "1 win, tie-break 0. Won by forfeit against di. Lost to bo. Playing cy"
    assert f"Place 2: ada (you): {told}" in page
    assert "Place 4: di (left): 0 wins, tie-break 0. Lost by forfeit to bo, ada and cy." in page
    assert "You play cy" in game


async def test_leaving_asks_first_and_says_what_it_costs(club):
    await club.begin(6)
    lines = "league", "leave", "stay", "leave", "leave now"
    *_, asked, stayed, _, left = await visit(club.lobby, club.players["ada"], *lines)
    assert "you lose the 2 games still to come" in asked
    assert "Yet to play" in stayed.partition("ada (you)")[2].partition("\n")[0]
    assert "2 of 15 games are over" in left
    assert "You are not signed up for the next season" in left


async def test_aborting_warns_of_the_loss_in_the_league(club):
    await club.begin()
    lines = f"games/{club.game('ada', 'bo').options.code}", "resign", "y"
    *_, asked, result = await visit(club.lobby, club.players["ada"], *lines)
    assert "You lose this game in the league" in asked
    assert "it is forfeited, but not rated" in result


async def test_near_the_deadline_the_slower_player_is_warned(club, monkeypatch):
    monkeypatch.setattr("jambo_tui.server.lobby.seasons.SEASON_DAYS", 12)
    await club.begin()
    await club.beat("ada", "cy")
    await club.beat("bo", "cy")
    await club.wait(2)
    slow, quick = club.game("ada", "bo").names
    *_, page, rules = await visit(club.lobby, club.players[slow], "league", "rules")
    assert f"forfeits each of the rest. So far you are slower than {quick}." in page
    assert "the slower player forfeits any game that is not over" in rules
    _, page = await visit(club.lobby, club.players[quick], "league")
    assert "forfeits each of the rest." in page
    assert "you are slower" not in page


async def test_past_seasons_keep_their_tables(club):
    await club.begin()
    await club.play_out("cy", "bo", "ada")
    await club.wait(3)
    (visitor,) = await members(club.lobby, "zoe")
    wrong = [f"league/{each}" for each in ("0", "3", "x", "-1", "²", "9" * 30)]
    _, _, listed, table, *refused = await visit(
        club.lobby, visitor, "league", "past seasons", "1", *wrong
    )
    assert "Season 1: won by cy" in listed
    assert "cy has won season 1 of the league." in table
    assert "Place 1: cy: 2 wins, tie-break 1. Beat bo and ada" in table
    assert ["There is no such season" in each for each in refused] == [True] * len(wrong)


async def test_the_largest_table_fits_the_smallest_screen_and_follows_the_results(serve, clock):
    host = await serve()
    club = Club(host.lobby, host.data, clock)
    long_names = [f"[b]{letter * 17}" for letter in "defghijkmnpq"]
    await club.sign_up(*long_names)
    await club.wait(3)
    await club.league.leave(club.players[long_names[5]], at_once=False)
    ada = await host.script("ada")
    await ada.do("e", "0 of 66 games are over", "s", "You are signed up for the next season")
    await club.beat(winner := long_names[-1], club.opponents(winner)[0])
    for words in ("1 of 66 games is over", f" 1 {winner}", "12 [b]", "Won  Tie", "- no result"):
        await ada.see(words)
    await ada.do("q", f"{winner} leads")
