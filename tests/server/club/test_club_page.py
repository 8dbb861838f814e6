"""The club's page, the dialog that starts a game, and the replays that members share."""

import math
import re

import pytest

from jambo_tui.controller import keymap
from jambo_tui.page import Refused
from jambo_tui.plain.app import PlainApp
from jambo_tui.server.lobby.challenges import ChallengeTerms
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.store import account_rows, endings
from tests.coach.positions import small_budgets
from tests.plain.consoles import ScriptedConsole, choices_in
from tests.server.club.members import LIVE, RATED, SLOW, beat, begin, give_up, members
from tests.server.club.test_interfaces import account_of
from tests.server.hosting import ENTER_A_CODE, MENU, START, TABLE
from tests.server.lobbies import settled, statistics_of
from tests.ui.driving import InlineWorkers

__all__ = ["small_budgets"]


async def visit(lobby, account, *lines, is_interactive=True):
    """In plain. Returns the greeting, and the reply to each line."""
    console, session = ScriptedConsole(lines, is_interactive), VisitorSession(lobby, account)
    account.unseen_code = None
    app = PlainApp(console, session)
    session.change_settings(tutorial_offered=True)
    await app.run()
    return console.replies


async def awaiting(lobby, player, other):
    """A slow game in which it is the player's move."""
    game = await begin(lobby, player, other)
    if (seat := game.match.awaited) != game.seat_of(player.identity):
        game.match.play(seat, "end")
        await settled(lobby)
    return game


async def private_game(lobby, host, friend, terms=SLOW):
    challenge = await lobby.club.challenges.make(host, None, terms, has_code=True)
    return await lobby.club.challenges.accept(lobby.find(challenge.code, friend), friend)


async def test_enter_goes_to_your_move_and_then_to_the_next_thing_that_waits(serve):
    host = await serve()
    own, bo, cy = (account_of(host, name) for name in ("ada", "bo", "cy"))
    await beat(host.lobby, cy, bo)
    await host.lobby.club.challenges.make(cy, own, RATED)
    await awaiting(host.lobby, own, bo)
    ada = await host.script("ada", expect="▸ bo  awaits your move")
    for words in ("Jambo club", "3 members, 1 here", "cy beat bo", "challenges you"):
        await ada.see(words)
    await ada.do("enter", "Your turn", "e", "Waiting for bo", "q", "Game menu", "q", "▸ cy")
    await ada.do("enter", "Decline", "d", "▸n Start a game")


async def test_a_newcomer_is_one_key_from_the_tutorial(serve):
    di = await (await serve()).script("di", expect="▸ New to Jambo?")
    await di.do("enter", TABLE)


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_club_of_a_thousand_fits_the_page(serve, size):
    def enrol(connection):
        for number in range(997):
            account_rows.insert(connection, f"player-{number}", f"trader {number}", False, number)

    host = await serve()
    await host.lobby.store.database.write(enrol)
    ada = await host.visit("ada", size=size)
    for words in ("1000 members", "trader 996", "q quit"):
        await ada.see(words)
    await ada.do("m", "the 100 who were here last", "f", "type a name", "trader 7\r", "Last here")


async def test_plain_asks_whom_then_the_pace_and_the_stakes(lobbies):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    replies = await visit(lobby, ada, "start", "bo", "3 days", "rated")
    assert choices_in(replies[1])[:2] == ["anyone: the first to accept", "bo"]
    (challenge,) = lobby.club.challenges.waiting
    assert (challenge.opponent, challenge.terms) == (bo, RATED)


async def test_the_dialogs_defaults_suit_a_daily_visit_and_a_code_keeps_a_game_private(serve):
    host = await serve()
    challenges = host.lobby.club.challenges
    ada, bo = await host.script("ada"), await host.script("bo")
    await ada.do(*START, "enter", "Your open challenge waits")
    assert [(each.is_open, each.terms) for each in challenges.waiting] == [(True, RATED)]
    await ada.do(*START, "down", "▸ t", "left", "makes the game private")
    await ada.do("enter", "Tell your friend its code")
    code = challenges.waiting[1].code
    await ada.see(" ".join(code))
    assert challenges.open_to(account_of(host, "bo")) == challenges.waiting[:1]
    await bo.do(*ENTER_A_CODE, f"{code}\r", "ada challenges you: rated, 3 days", "a", TABLE)
    assert host.lobby.games.find(code).options.is_private
    assert not host.lobby.club.overview.under_way(10)


@pytest.mark.parametrize("whom", ["anyone", "bo", "a friend with a code"])
@pytest.mark.parametrize("pace", ["live", "7 days"])
@pytest.mark.parametrize("stakes", ["casual", "rated"])
async def test_the_dialog_starts_every_kind_of_game(lobbies, whom, pace, stakes):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    lobby.set_activity(ada, "looking around")
    await visit(lobby, ada, "start a game", whom, pace, stakes)
    codes = [*lobby.offers, *(each.code for each in lobby.club.challenges.waiting)]
    is_private = "code" in whom
    assert choices_in((await visit(lobby, bo))[0])[0].startswith("ada:") is not is_private
    await visit(lobby, bo, *(["code", *codes] if is_private else ["ada"]), "accept")
    (summary,) = lobby.games.summaries(bo)
    options = lobby.games.find(summary.code).options
    assert (options.is_private, options.is_rated) == (is_private, stakes == "rated")
    assert options.days_per_move == (0 if pace == "live" else 7)


@pytest.mark.parametrize("pace", ["live", "3 days"])
@pytest.mark.parametrize("whom", [("anyone", "anyone"), ("bo", "ada"), ("anyone", "ada")])
async def test_two_who_ask_for_the_same_game_get_it(lobbies, whom, pace):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    lobby.set_activity(ada, "looking around")
    await visit(lobby, ada, "start a game", whom[0], pace, "rated")
    assert "You play ada" in (await visit(lobby, bo, "start a game", whom[1], pace, "rated"))[4]
    assert len(lobby.games.summaries(ada)) == 1
    assert not lobby.offers
    assert not lobby.club.challenges.waiting


@pytest.mark.parametrize(
    "answers",
    [
        ("anyone", "7 days", "rated"),
        ("anyone", "3 days", "casual"),
        ("cy", "3 days", "rated"),
        ("a friend with a code", "3 days", "rated"),
    ],
)
async def test_asking_for_another_game_accepts_nothing(lobbies, answers):
    lobby = await lobbies.open()
    ada, bo, _ = await members(lobby, "ada", "bo", "cy")
    await lobby.club.challenges.make(ada, None, RATED)
    await visit(lobby, bo, "start a game", *answers)
    assert len(lobby.club.challenges.waiting) == 2


async def test_a_challenge_that_cannot_be_accepted_stops_no_other(lobbies):
    lobby = await lobbies.open(player_slow_games=1)
    ada, bo, cy = await members(lobby, "ada", "bo", "cy")
    await lobby.club.challenges.make(ada, None, RATED)
    await begin(lobby, ada, cy)
    await visit(lobby, bo, "start a game", "anyone", "3 days", "rated")
    assert lobby.club.challenges.made_by(bo)


async def test_the_page_follows_the_score_of_other_peoples_slow_games(serve):
    host = await serve()
    game = await begin(host.lobby, account_of(host, "bo"), account_of(host, "cy"))
    ada = await host.script("ada", expect="20:20")
    game.match.play(game.match.awaited, "end")
    await ada.see("21:20")


async def test_long_news_is_shown_whole(serve):
    host = await serve()
    news = f"While you were away, {'much has happened, ' * 5}so there."
    await host.lobby.store.database.write(account_rows.add_notice, host.home("ada").name, news)
    await host.script("ada", expect="so there.")


async def test_a_guest_cannot_sit_at_a_rated_table(lobbies):
    lobby = await lobbies.open()
    ada, guest = await members(lobby, "ada", "guest")
    with pytest.raises(Refused, match="only play casual"):
        await lobby.accept(await lobby.offer(ada, False, is_rated=True), guest)


async def test_a_challenges_code_outlasts_a_restart(lobbies):
    lobby = await lobbies.open()
    (ada,) = await members(lobby, "ada")
    code = (await lobby.club.challenges.make(ada, None, SLOW, has_code=True)).code
    lobby = await lobbies.open()
    (bo,) = await members(lobby, "bo")
    assert lobby.find(code.lower(), bo).terms == ChallengeTerms(False, 3)


async def test_anyone_replays_and_reviews_a_finished_public_game(lobbies, small_budgets):
    lobby = await lobbies.open()
    lobby.workers = InlineWorkers()
    ada, bo, cy = await members(lobby, "ada", "bo", "cy")
    game = await begin(lobby, ada, bo, RATED)
    for move in ("draw", "keep", "end") * 2:
        legal = map(str, game.match.history[-1].game.legal_moves())
        game.match.play(game.match.awaited, next(it for it in legal if it.startswith(move)))
        await settled(lobby)
    await give_up(lobby, game, bo)
    code = game.options.code
    for path in ada.home.replays.iterdir():
        path.unlink()
    replies = await visit(lobby, cy, "recent results", "1", "watch", "last", "back", "back")
    assert "1. ada beat bo by resignation" in replies[1]
    assert "ada wins" in replies[2]
    assert "Replay: " in replies[3]
    assert "You " not in "".join(replies[2:5])
    reviewed = await visit(lobby, cy, f"games/{code}", "review", is_interactive=False)
    assert "ccuracy" in reviewed[2]
    assert not statistics_of(cy).overall.games
    assert "You win" in (await visit(lobby, ada, "code", code))[2]

    for path in bo.home.replays.iterdir():
        path.unlink()
    assert "Neither player has kept" in (await visit(lobby, cy, f"games/{code}"))[1]


async def test_a_private_game_and_one_under_way_have_no_replay_for_others(lobbies):
    lobby = await lobbies.open()
    ada, bo, cy = await members(lobby, "ada", "bo", "cy")
    private, running = await private_game(lobby, ada, bo), await begin(lobby, ada, bo, SLOW)
    await give_up(lobby, private, bo)
    overview, code = lobby.club.overview, private.options.code
    assert not overview.results(10)
    assert overview.ended_game(running.options.code, cy) is None
    with pytest.raises(Refused, match="was private"):
        await overview.replay_of(overview.ended_game(code, ada), cy)
    wrong, hidden = [(await visit(lobby, cy, f"games/{each}"))[1] for each in ("22222", code)]
    assert wrong == hidden
    assert "watch the replay" in (await visit(lobby, bo, f"games/{code}"))[1]


async def test_a_result_on_the_page_leads_to_its_replay(serve):
    host = await serve()
    ada = await host.script("ada")
    await beat(host.lobby, account_of(host, "bo"), account_of(host, "cy"))
    await ada.click("bo beat cy")
    await ada.see("Review the game")
    await ada.look()
    await ada.do("enter", "Move 0 of", "q", "Review the game", "q", MENU)


async def test_a_name_hides_no_word_of_the_menu(lobbies):
    lobby = await lobbies.open()
    ada, *others = await members(lobby, "ada", "top hat", "top", "back")
    for other in others:
        await lobby.club.challenges.make(other, ada, LIVE)
    assert (await visit(lobby, ada, "start", "back"))[2].startswith("Jambo menu")
    replies = await visit(lobby, ada, "top", "menu", "top hat")
    assert replies[1].startswith("Leaderboard")
    assert "decline" in replies[3]


async def test_a_profile_has_the_head_to_head_record_and_labels_games_with_no_result(lobbies):
    lobby = await lobbies.open()
    ada, bo, cy = await members(lobby, "ada", "bo", "cy")
    for winner, loser in ((ada, bo), (bo, ada), (ada, bo), (cy, ada)):
        await beat(lobby, winner, loser)
    await give_up(lobby, await private_game(lobby, ada, bo), bo)
    closed, aborted = await begin(lobby, ada, cy), await begin(lobby, ada, bo)
    await lobby.store.database.write(endings.close, closed.id)
    await lobby.store.replays.deliver()
    aborted.match.resign(0)
    await settled(lobby)

    _, profile, opened, results = await visit(lobby, cy, "players/ada", "1", "recent results")
    assert "Head to head: bo 3 to 1, cy 0 to 1." in profile
    assert "You against them: 1 won, 0 lost." in profile
    assert "against bo: aborted, not rated" in choices_in(profile)[0]
    assert "against cy: no result, not rated" in choices_in(profile)[1]
    assert sum("against" in each for each in choices_in(profile)) == 6  # not the private one
    assert opened.startswith("Aborted.")
    assert [each.split(":")[0] for each in choices_in(results)[:2]] == ["aborted", "no result"]
    assert "No result" in (await visit(lobby, cy, "replays"))[1]


@pytest.mark.parametrize(("notices", "length"), [(0, 0), (1, 14), (3, 4), (3, 9), (5, 4)])
async def test_the_plain_page_leaves_the_news_on_a_small_terminal(lobbies, notices, length):
    lobby = await lobbies.open()
    ada, *others = await members(lobby, "ada", *(f"Christopher {letter}" for letter in "ABCDEF"))
    for other in others:
        lobby.set_activity(other, "playing")
        await lobby.offer(other, False)
    for number in range(notices):
        ada.add_notice(
            f"While you were away, {number} {'things have happened, ' * length}and so on."
        )
    greeting, *_ = await visit(lobby, ada)
    assert greeting.count("While you were away") >= notices
    assert sum(math.ceil(len(line) / 80) for line in greeting.splitlines()) < 24


async def test_a_number_typed_ahead_starts_no_game(lobbies):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    game = await begin(lobby, ada, bo)

    def lines(console):
        yield from (f"games/{game.options.code}", "resign", "y")
        while "rematch" not in console.replies[-1]:  # until the resignation is stored
            yield ""
        yield from ("1", "statistics", "1")

    console = ScriptedConsole(lines)
    await PlainApp(console, VisitorSession(lobby, ada)).run()
    *_, result, after_result, statistics, after_statistics = console.replies
    assert choices_in(result)[1].startswith("rematch")
    assert choices_in(statistics)[1].startswith("play ")
    assert after_result.startswith("Jambo menu")
    assert after_statistics.startswith("Jambo menu")
    assert not lobby.club.challenges.waiting


async def test_help_between_people_lists_no_hint_or_undo(lobbies):
    lobby = await lobbies.open()
    ada, bo, cy = await members(lobby, "ada", "bo", "cy")
    code = (await begin(lobby, ada, bo)).options.code
    for visitor in (ada, cy):
        listed = (await visit(lobby, visitor, f"games/{code}", "help"))[2]
        assert "the whole table" in listed
        assert not re.search(r"^(hint|undo|step)", listed, re.MULTILINE)


async def test_no_key_means_two_things_on_the_clubs_page(lobbies):
    lobby = await lobbies.open()
    session = VisitorSession(lobby, *await members(lobby, "ada"))
    page = session.create_menu().page()
    choices = [*page.choices, *page.shortcuts, *session.shortcuts()]
    keys = [each.key for each in choices if each.key]
    assert len(keys) == len(set(keys))
    assert not {keymap.CLAIM_GAME.key, "l"} & set(keys)
    at_the_table = [each for each in keymap.ACTIONS if {"j", "l", "w"} & set(each.keys)]
    assert at_the_table == [keymap.WATCH_PLAN]
