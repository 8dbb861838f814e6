"""Ideas about what a line takes from the opponent."""

from collections import Counter

from jambo_tui.coach import guide_figures
from jambo_tui.coach.ideas.idea import Idea, Ideas
from jambo_tui.coach.projection import Projection
from jambo_tui.engine.cards.animals import HYENA, SNAKE
from jambo_tui.engine.cards.drafts import LION
from jambo_tui.engine.cards.people import ELDER_LEAVES
from jambo_tui.engine.view_types import PlayerView
from jambo_tui.text.plans import PlannedMove


def attack(line: Projection, other: Projection) -> Ideas:
    yield from _removal(line, other)
    if line.start.ruleset.is_solo:
        return
    if line.is_settled and other.is_settled and len(line.them.wares) < 3 <= len(other.them.wares):
        yield Idea.of("blocks_sales", count=len(line.them.wares))
    for step in line.steps_beyond(other):
        mine, theirs = stakes(step, line.seat)
        if step.starts_draft and theirs >= mine and theirs > 1:
            kind = "drafts" if theirs > mine else "drafts_evenly"
            yield Idea.of(kind, [step.move.subject], count=mine, theirs=theirs)
        elif str(step.move) == "choose discard":
            held = len(step.before.players[1 - line.seat].hand)
            if held > ELDER_LEAVES + 1:
                yield Idea.of("cuts_hand", count=held, lost=held - ELDER_LEAVES)
        elif step.move is HYENA.play_move and len(line.them.hand) > 1:
            yield Idea.of("swaps_card", [HYENA.name], count=len(line.them.hand))
    drafts = ([step for step in each.shown if step.starts_draft] for each in (line, other))
    for step, other_step in zip(*drafts, strict=False):
        count, otherwise = _staked(step, line.seat), _staked(other_step, line.seat)
        if step.move is other_step.move and count < otherwise:
            yield Idea.of("drafts_later", [step.move.subject], count=count, other_count=otherwise)
    for step in other.steps_beyond(line):
        mine, theirs = stakes(step, line.seat)
        if step.starts_draft and mine > theirs + 1:
            yield Idea.of("avoids_draft", [step.move.subject], count=mine, theirs=theirs)


def _removal(line: Projection, other: Projection) -> Ideas:
    if {line.card_in_effect, other.card_in_effect} & {LION.name, SNAKE.name}:
        return
    ours, theirs = Counter(line.them.utilities), Counter(other.them.utilities)
    lost, spared = list((theirs - ours).elements()), list((ours - theirs).elements())
    if len(lost) > len(spared):
        yield Idea.of("removes_utility", lost)
    for name, rather in zip(lost, spared, strict=False):
        if rather in line.them_now.hand:
            yield Idea.of("removes_last_copy", [name, rather])
        if guide_figures.is_less(rather, name, line.start):
            yield Idea.of("removes_stronger", [name, rather])


def stakes(step: PlannedMove, seat: int) -> tuple[int, int]:
    """What the seat and its opponent put into the pool."""
    return _staked(step, seat), _staked(step, 1 - seat)


def _staked(step: PlannedMove, seat: int) -> int:
    """What the seat puts into the pool with this move. The animal itself does not count."""
    before, after = (_size(view.players[seat]) for view in (step.before, step.after))
    return before - after - (step.is_action and seat == step.before.seat)


def _size(player: PlayerView) -> int:
    return len(player.hand) + len(player.wares) + len(player.utilities)
