"""What a card or a move is worth to the near seat.

Moves are tried on a sample game, so that no rule is written twice. Its hidden cards are made up:
read from it only what is the same in every deal.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from jambo_tui.controller.scene import Scene, designs
from jambo_tui.engine import Event, Game, Move
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.moves import END, FLIP, PASS
from jambo_tui.engine.core.state import FEE, MAX_UTILITIES
from jambo_tui.engine.events import STANDS, GoldChanged, WaresMoved
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, Spans

Wares = Counter[str]

_MOST_NAMED = 4  # more missing wares are only counted
_WORTH_MENTIONING = 2  # the most wares that a card may lack to be called near


def own_wares(scene: Scene) -> Wares:
    return Counter(scene.players[scene.near].wares)


def empty_spaces(scene: Scene) -> int:
    player = scene.players[scene.near]
    return player.capacity - len(player.wares)


def wares_on(card: WareCard) -> Wares:
    return Counter(ware.name for ware in card.wares)


def of_own_card(scene: Scene, name: str) -> Spans:
    """For a ware card: what it sells for, or what it lacks."""
    card = CARD_BY_NAME[name]
    if not isinstance(card, WareCard) or scene.view.seat is None:
        return ()
    if missing := wares_on(card) - own_wares(scene):
        return _lacks(missing)
    return [(f"ready to sell for {_price(scene, card)}", "good")]


def of_card_to_give(scene: Scene, name: str) -> Spans:
    return [*of_own_card(scene, name), *_to_the_opponent(scene, name)]


def of_card_on_offer(scene: Scene, name: str) -> Spans:
    card, player = CARD_BY_NAME[name], scene.players[scene.near]
    held = player.hand.count(name)
    if isinstance(card, WareCard):
        twin = [("; you hold its twin", "good")] if held else []
        return [*of_own_card(scene, name), *(_to_the_opponent(scene, name) or twin)]
    if card.spaces_added:
        return [(f"costs {scene.view.stand_price()} to build", "muted")]
    if card.kind == "utility" and len(player.utilities) == MAX_UTILITIES:
        return [(f"would replace one of your {MAX_UTILITIES} utilities", "muted")]
    return [(f"you hold {held} already", "muted")] if held else ()


def of_lot(scene: Scene, lot: Sequence[str]) -> Spans:
    """What it does for the hand to receive these wares, or those of them that fit."""
    empty, now = empty_spaces(scene), own_wares(scene)
    sizes = {min(len(lot), max(0, empty - 1))}
    if scene.players[scene.near].gold >= FEE:
        sizes.add(min(len(lot), empty))
    parts = [part for size in sizes for part in combinations(lot, size)]
    return of_wares(scene, [now + Counter(part) for part in parts])


def of_wares(scene: Scene, outcomes: Sequence[Wares], spent: str | None = None) -> Spans:
    """What it does for the hand if the stands come to hold one of `outcomes`.

    The player will choose among them. `spent` is a card that it costs, with an action.
    """
    hand = Counter(scene.players[scene.near].hand) - Counter([spent])
    cards, now = _ware_cards(hand), own_wares(scene)
    completed, broken = [], []
    for card in cards:
        is_ready = [wares_on(card) <= wares for wares in outcomes]
        if not wares_on(card) <= now and any(is_ready):
            completed.append((card, all(is_ready)))
        elif wares_on(card) <= now and not any(is_ready):
            broken.append([("breaks up ", "warning"), *notation.card(card.name)])
    if completed:
        card, is_sure = completed[0]
        gain = [("completes " if is_sure else "can complete ", "good"), *notation.card(card.name)]
        sale = [(f"sells for {_price(scene, card, spent is not None)}", "good")]
        return [*gain, (", ", "muted"), *(broken[0] if broken else sale)]
    if broken:
        return broken[0]
    is_certain = all(wares == outcomes[0] for wares in outcomes)
    return _progress(cards, now, outcomes[0]) if is_certain else ()


def _progress(cards: list[WareCard], now: Wares, then: Wares) -> Spans:
    """Of the cards that come to lack other wares than now, the nearest to a sale."""
    near = [card for card in cards if (wares_on(card) - then).total() <= _WORTH_MENTIONING]
    changed = [card for card in near if wares_on(card) - now != wares_on(card) - then]
    if not changed:
        return ()
    card = min(changed, key=lambda card: (wares_on(card) - then).total())
    return [*notation.card(card.name), (" then ", "muted"), *_lacks(wares_on(card) - then)]


def _ware_cards(hand: Iterable[str | None]) -> list[WareCard]:
    """The dearest first."""
    cards = [card for name in designs(hand) if isinstance(card := CARD_BY_NAME[name], WareCard)]
    return sorted(cards, key=lambda card: -card.sell_price)


def _lacks(missing: Wares) -> list[Span]:
    if missing.total() > _MOST_NAMED:
        return [(f"lacks {missing.total()} wares", "muted")]
    return [("lacks ", "muted"), *notation.counted_wares(missing.elements())]


def _price(scene: Scene, card: WareCard, actions_spent: int = 0) -> int:
    """A Wise Man counts only while an action is left for the sale."""
    view = scene.view
    can_sell = view.active == scene.near and view.actions > actions_spent
    return view.sale_price(card) if can_sell else card.sell_price


def _to_the_opponent(scene: Scene, name: str) -> list[Span]:
    card, theirs = CARD_BY_NAME[name], Counter(scene.players[scene.far].wares)
    if isinstance(card, WareCard) and not scene.is_dummy(scene.far) and wares_on(card) <= theirs:
        return [("; they have its wares", "warning")]
    return []


def is_resolved(game: Game) -> bool:
    """Whether no card is taking effect."""
    return game.winner is not None or not {END, FLIP}.isdisjoint(game.legal_moves())


def asks_more(scene: Scene, move: Move) -> bool:
    game = scene.sample.copy()
    game.play(move)
    return not is_resolved(game)


def play_out(scene: Scene, move: Move) -> list[Event]:
    """The events from this move to the end of the card's effect, with any answers on the way."""
    game = scene.sample.copy()
    events = game.play(move)
    while not is_resolved(game):
        events += game.play(game.legal_moves()[0])
    return events


def is_winning(scene: Scene, move: Move | None = None) -> bool:
    """Whether the near seat wins by ending its turn as soon as it can, after `move` if given."""
    if not scene.view.last_turn or scene.view.active != scene.near:
        return False
    game = scene.sample.copy()
    if move is not None:
        game.play(move)
    while not is_resolved(game):
        game.play(_cheapest_answer(game))
    if game.winner is None:
        game.play(END)
    return game.winner == scene.near


def _cheapest_answer(game: Game) -> Move:
    def gain(move: Move) -> int:
        changes = [each for each in game.copy().play(move) if isinstance(each, GoldChanged)]
        return sum(change.amount for change in changes if change.seat == game.to_move)

    moves = game.legal_moves()
    return PASS if PASS in moves else max(moves, key=gain)


def wares_after(scene: Scene, move: Move) -> list[Counter[str]]:
    """What the near stands hold after a move; for half a swap, after each way to finish it."""
    game, now = scene.sample.copy(), Counter(scene.players[scene.near].wares)
    then = _applied(now, game.play(move), scene.near)
    if then != now or is_resolved(game) or game.to_move != scene.near:
        return [then]
    return [_applied(now, game.copy().play(each), scene.near) for each in game.legal_moves()]


def _applied(wares: Counter[str], events: Iterable[Event], seat: int) -> Counter[str]:
    for event in events:
        if isinstance(event, WaresMoved) and event.target == STANDS[seat]:
            wares = wares + Counter(event.wares)
        elif isinstance(event, WaresMoved) and event.source == STANDS[seat]:
            wares = wares - Counter(event.wares)
    return wares
