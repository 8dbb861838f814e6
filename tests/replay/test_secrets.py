"""A replay must not help anyone in a game that can still be played on."""

import pytest

from benchmarks.support.games import ANA, BEN, GREEDY, random_moves, record, whole_game
from jambo_tui.engine.game import state_of
from jambo_tui.engine.match_support import hidden_from
from jambo_tui.replay import Cursor, Perspective, Player, Recorder, load, transcript

OPEN = Perspective(1, open=True)


def fork(replay, upto, folder=None):
    return Recorder.fork(folder, replay, upto, kind="ai", players=(ANA, GREEDY), redeal_for=0)


def all_that_shows(replay):
    cursor, views = Cursor(replay), []
    for number in range(cursor.last + 1):
        cursor.seek(number)
        views.append(cursor.view(OPEN))
    data = transcript.as_data(cursor) | {"date": None}
    return views, data, list(transcript.as_text(cursor))[2:], cursor.moment.upto


def against(card, moves):
    me = {"hand": ["parrot", "tea-tea-silk"], "wares": ["tea", "tea", "silk"]}
    position = {"players": [me, {"hand": [card], "wares": ["salt"]}]}
    return record(None, moves, position=position).replay


@pytest.mark.parametrize(
    ("card", "move"), [("guard", "play parrot"), ("rain-maker", "sell tea-tea-silk")]
)
@pytest.mark.parametrize("answer", [[], ["pass"]])
def test_a_file_that_ends_at_a_reaction_looks_the_same_without_the_card(card, move, answer):
    assert all_that_shows(against(card, [move, *answer])) == all_that_shows(against("well", [move]))


def test_a_silent_pass_leaves_no_trace():
    kept = against("guard", ["play parrot", "pass", "take salt", "end"])
    lacked = against("well", ["play parrot", "take salt", "end"])
    assert all_that_shows(kept)[:3] == all_that_shows(lacked)[:3]


@pytest.mark.parametrize(
    ("players", "identity", "seat"),
    [
        ((ANA, GREEDY), None, 0),
        ((GREEDY, ANA), None, 1),
        ((ANA, BEN), None, None),
        ((Player("Ana", identity="a"), Player("Ben", identity="b")), "b", 1),
        ((Player("Ana", identity="a"), GREEDY), "b", None),
    ],
)
def test_an_unfinished_game_shows_only_your_side(players, identity, seat):
    replay = record(None, [], players=players).replay
    assert Cursor(replay, identity=identity).view(OPEN) == replay.opening().view(seat)
    revealed = Cursor(replay, reveal=True).view(OPEN)
    assert all(None not in side.hand for side in revealed.players)


@pytest.mark.parametrize("variant", ["standard", "solo"])
def test_playing_on_redeals_only_what_was_not_seen(tmp_path, variant):
    replay = record(None, random_moves(2, 150, variant), seed=2, variant=variant).replay
    for moment in Cursor(replay).moments[::7]:
        recorder = fork(replay, moment.upto, tmp_path)
        recorder.close()
        forked = load(recorder.path)
        before, after = replay.game_after(forked.inherited_steps - 1), forked.game_after()
        assert after.view(0) == before.view(0)
        assert hidden_from(after, 0) != hidden_from(before, 0)
        assert forked.header.seed != replay.header.seed


def test_a_fork_does_not_wait_for_a_reaction_that_the_redeal_may_take_away():
    forked = fork(against("guard", ["play parrot"]), 1).replay
    assert forked.game_after().to_move == 0


def test_no_undo_reaches_back_to_the_original_deal():
    recorder = fork(record(None, ["end", "end"]).replay, 2)
    recorder.move("end")
    with pytest.raises(ValueError, match="more moves than it can"):
        recorder.undo(2)


def test_a_finished_fork_keeps_the_secrets_of_its_original():
    recorder = fork(record(None, whole_game(1)[:30], seed=1).replay, 30)
    recorder.move(recorder.replay.game_after().legal_moves()[0])
    recorder.resign(0)
    cursor = Cursor(recorder.replay)
    assert [cursor.allowed(OPEN, n) for n in range(cursor.last)] == [Perspective(0)] * cursor.last
    assert cursor.allowed(OPEN, cursor.last) == OPEN
    assert transcript.as_data(cursor)["opening"] is None


@pytest.mark.parametrize("variant", ["standard", "solo"])
def test_an_open_perspective_shows_both_hands_and_the_card_being_drawn(variant):
    cursor = Cursor(record(None, whole_game(2, variant), 2, variant=variant).replay)
    for number in range(cursor.last):
        cursor.seek(number)
        view, sides = cursor.view(Perspective(0, open=True)), state_of(cursor.game()).players
        for seen, side in zip(view.players, sides, strict=True):
            hand = [card.name for card in side.hand]
            assert list(seen.hand) == (hand[::-1] if side.is_dummy else hand)
        assert None not in view.decision.cards
