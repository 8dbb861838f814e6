"""Setting up positions briefly, and letting an opponent play them."""

from jambo_tui.engine import Game
from jambo_tui.opponents import create_opponent


def side(gold=30, hand="", wares="", utilities="", **rest):
    lists = {"hand": hand.split(), "wares": wares.split(), "utilities": utilities.split()}
    return {"gold": gold, **lists, **rest}


def position(me, opponent, then=(), **rest):
    """A game with seat 0 in the playing phase, unless `rest` says otherwise, after some moves."""
    game = Game.from_position({"phase": "playing", "players": [me, opponent], **rest}, seed=1)
    for move in then:
        game.play(move)
    return game


def choice(game, name="mcts:200", seed=1):
    return str(create_opponent(name, seed).choose(game.view(game.to_move)))


def play_turn(game, name="mcts:200", seed=1):
    """Play to the end of the turn, for both seats, and return the active seat's moves."""
    turn, seat, moves = game.turn, game.view(None).active, []
    while game.winner is None and game.turn == turn:
        mover, move = game.to_move, choice(game, name, seed)
        game.play(move)
        if mover == seat:
            moves.append(move)
    return moves


def views_of_a_game(seed, variant="standard"):
    """The views of the seats to move, in a game between greedy and itself or the Dummy."""
    game, greedy = Game.new(seed, variant), create_opponent("greedy")
    while (seat := game.to_move) is not None:
        view = game.view(seat)
        if seat not in game.ruleset.player_seats:
            game.play(view.legal_moves()[0])
        else:
            yield view
            game.play(greedy.choose(view))
