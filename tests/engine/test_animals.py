"""The animals, and the Guard."""

import pytest

from tests.engine.table import FIVE, SIX, Table, repeated, side

ANIMALS = ["crocodile", "parrot", "hyena", "snake", "elephant", "ape", "lion", "cheetah"]


def guarded(animal):
    them = side("guard guard", wares="tea", utilities="well boat")
    return Table(side(animal), them).play(f"play {animal}").asks(1, "play guard, pass")


@pytest.mark.parametrize("animal", ANIMALS)
def test_guard_cancels_an_animal(animal):
    table = guarded(animal).play("play guard")
    assert (table.discard, table.position["actions"]) == (f"guard {animal}", 4)
    assert (table.them.hand, table.them.wares, table.them.utilities) == (
        "guard",
        "tea",
        "boat well",
    )
    assert table.game.to_move == 0


@pytest.mark.parametrize("animal", ANIMALS)
def test_a_guard_that_passes_lets_the_animal_act(animal):
    decision = guarded(animal).play("pass").game.view(0).decision
    assert (decision.card, decision.is_reaction) == (animal, False)


@pytest.mark.parametrize("animal", ANIMALS[:-1])
def test_an_animal_needs_a_target(animal):
    assert not Table(side(animal)).can(f"play {animal}")


@pytest.mark.parametrize("animal", ["crocodile", "parrot", "hyena"])
def test_some_animals_need_the_opponents_things(animal):
    assert not Table(side(f"{animal} guard", wares="tea", utilities="well")).can(f"play {animal}")


@pytest.mark.parametrize(
    ("animal", "mine"),
    [
        ("ape", side("ape guard")),
        ("elephant", side("elephant", wares="tea")),
        ("lion", side("lion", utilities="well")),
        ("snake", side("snake", utilities="well well")),
    ],
)
def test_other_animals_make_do_with_ones_own(animal, mine):
    assert Table(mine).can(f"play {animal}")


@pytest.mark.parametrize(
    ("utility", "answers", "gold", "hand", "wares", "discarded"),
    [
        ("well", "", 19, "guard lion", "tea", ""),
        ("drums", ", return tea", 20, "guard lion", "", ""),
        ("throne", ", take salt, give tea", 20, "guard", "salt", ""),
        ("boat", ", discard guard, take silk", 20, "", "silk tea", " guard"),
        ("scale", ", keep all-six", 20, "all-six guard", "tea", ""),
        ("supplies", ", choose gold", 19, "all-six guard", "tea", " lion"),
        ("kettle", ", discard guard, done", 20, "lion", "tea", " guard"),
        ("leopard-statue", ", take silk", 18, "guard", "silk tea", ""),
        ("weapons", ", discard guard", 22, "", "tea", " guard"),
    ],
)
def test_crocodile_uses_each_utility(utility, answers, gold, hand, wares, discarded):
    me = side("crocodile guard", wares="tea")
    table = Table(
        me, side(wares="salt", utilities=utility, used=utility), "lion all-six", actions=1
    )
    table.play("play crocodile").asks(0, f"take {utility}").play(f"take {utility}")
    table.asks(0, f"use {utility}, pass").play(f"use {utility}{answers}")
    assert (table.me.gold, table.me.hand, table.me.wares) == (gold, hand, wares)
    assert table.discard == f"crocodile {utility}{discarded}"
    assert (table.them.utilities, table.them.used, table.me.used) == ("", "", "")
    assert table.position["actions"] == 0


@pytest.mark.parametrize(
    "utility",
    ["well", "drums", "throne", "boat", "supplies", "kettle", "leopard-statue", "weapons"],
)
def test_crocodile_just_discards_a_utility_whose_need_is_not_met(utility):
    table = Table(side("crocodile", gold=0), side(utilities=utility))
    assert table.play(f"play crocodile, take {utility}").discard == f"crocodile {utility}"


@pytest.mark.parametrize(
    ("utility", "answers", "gold"), [("boat", ", discard guard", 18), ("leopard-statue", "", 16)]
)
def test_crocodile_pays_the_fee_for_a_utilitys_ware(utility, answers, gold):
    table = Table(side("crocodile guard", wares=FIVE), side(utilities=utility))
    table.play(f"play crocodile, take {utility}, use {utility}{answers}, take tea")
    assert (table.me.gold, len(table.me.wares.split())) == (gold, 6)


def test_crocodile_never_uses_a_mask():
    table = Table(side("crocodile guard"), side(utilities="mask"), discard="ape")
    assert table.play("play crocodile, take mask").discard == "crocodile mask ape"


def test_crocodile_and_the_taken_utility_are_not_available_cards():
    table = Table(side("crocodile"), side(utilities="scale"), deck="ape", rest=0)
    assert table.play("play crocodile, take scale").discard == "crocodile scale"


def test_crocodile_may_pass_and_takes_an_unused_copy():
    table = Table(side("crocodile"), side(utilities="well well", used="well"))
    table.play("play crocodile, take well, pass")
    assert (table.me.gold, table.discard) == (20, "crocodile well")
    assert (table.them.utilities, table.them.used) == ("well", "well")


def test_crocodile_leaves_ones_own_utilities_alone():
    table = Table(side("crocodile", utilities="well boat mask"), side(utilities="well"))
    assert table.play("play crocodile, take well, use well").me.utilities == "boat mask well"
    assert table.can("use well")


@pytest.mark.parametrize(("wares", "gold"), [("", 20), (FIVE, 18)])
def test_parrot_takes_a_ware_and_pays_any_fee(wares, gold):
    table = Table(side("parrot", wares=wares), side(wares="tea tea salt")).play("play parrot")
    table.asks(0, "take tea, take salt").play("take tea")
    assert (table.me.wares.count("tea"), table.them.wares, table.me.gold) == (1, "salt tea", gold)


@pytest.mark.parametrize(("wares", "gold", "legal"), [(SIX, 9, 0), (FIVE, 1, 0), (FIVE, 2, 1)])
def test_parrot_needs_room(wares, gold, legal):
    table = Table(side("parrot", wares=wares, gold=gold), side(wares="tea"))
    assert table.can("play parrot") == legal


@pytest.mark.parametrize(
    ("given", "mine", "theirs"), [("boat", "ape", "boat well"), ("ape", "boat", "ape well")]
)
def test_hyena_takes_a_card_and_gives_one(given, mine, theirs):
    table = Table(side("hyena boat"), side("ape well")).play("play hyena")
    table.asks(0, "take ape, take well").play("take ape").asks(0, "give ape, give boat")
    table.play(f"give {given}")
    assert (table.me.hand, table.them.hand, table.discard) == (mine, theirs, "hyena")


def test_snake_leaves_each_player_one_utility():
    table = Table(side("snake", utilities="well boat"), side(utilities="mask scale"))
    table.play("play snake").asks(0, "keep well, keep boat").play("keep well")
    table.asks(1, "keep mask, keep scale").play("keep scale")
    assert (table.me.utilities, table.them.utilities) == ("well", "scale")
    assert table.discard == "snake mask boat"


def test_snake_asks_only_players_with_two():
    one, two = {"utilities": "boat"}, {"utilities": "well well"}
    assert not Table(side("snake", **one), side(**one)).can("play snake")
    Table(side("snake", **one), side(**two)).play("play snake").asks(1, "keep well")
    table = Table(side("snake", **two), side(**one)).play("play snake, keep well")
    assert table.them.utilities == "boat"


@pytest.mark.parametrize(("used", "after"), [("well", ""), ("well well", "well"), ("boat", "")])
def test_snake_keeps_an_unused_copy(used, after):
    table = Table(side("snake", utilities="well well boat", used=used))
    assert table.play("play snake, keep well").me.used == after


def test_elephant_drafts_all_wares():
    table = Table(side("elephant", wares="tea"), side(wares="salt silk")).play("play elephant")
    table.asks(0, "take tea, take salt, take silk").play("take salt")
    table.asks(1, "take tea, take silk").play("take tea").asks(0, "take silk").play("take silk")
    assert (table.me.wares, table.them.wares, table.discard) == ("salt silk", "tea", "elephant")


@pytest.mark.parametrize(("small", "last_picks"), [(0, [1, 1]), (1, [0, 0])])
def test_elephant_skips_full_stands_and_costs_no_fee(small, last_picks):
    big = {"wares": f"{repeated('tea')} silk silk", "stands": 1}
    mine, theirs = (big, {"wares": repeated("salt")})[:: 1 if small else -1]
    table = Table(side("elephant", **mine), side(**theirs)).play("play elephant")
    pickers = []
    for _ in range(14):
        pickers.append(table.game.to_move)
        table.play(str(table.game.legal_moves()[0]))
    assert pickers == [0, 1] * 6 + last_picks
    assert (table.me.gold, table.them.gold) == (20, 20)


def test_ape_drafts_both_hands():
    table = Table(side("ape well"), side("well lion")).play("play ape")
    table.asks(0, "take well, take lion").play("take lion").asks(1, "take well").play("take well")
    table.asks(0, "take well").play("take well")
    assert (table.me.hand, table.them.hand, table.discard) == ("lion well", "well", "ape")


def test_a_draft_starts_with_the_player_whose_turn_it_is():
    Table(side("well"), side("ape"), active=1).play("play ape").asks(1, "take well")


def test_lion_drafts_the_utilities_in_play():
    table = Table(side("lion kettle", utilities="well"), side("mask", utilities="boat scale"))
    table.play("play lion").asks(0, "take well, take boat, take scale").play("take scale")
    table.asks(1, "take well, take boat").play("take well, take boat")
    assert (table.me.utilities, table.them.utilities) == ("boat scale", "well")
    assert table.can("use scale")


def test_lion_moves_an_unused_copy_first_and_a_used_one_stays_used():
    table = Table(side("lion", utilities="well", used="well"), side(utilities="well"))
    table.play("play lion, take well, take well")
    assert (table.me.used, table.them.used) == ("", "well")
    assert table.play("end").can("use well")


def test_lion_does_not_refresh_ones_own_utility():
    table = Table(side("lion", utilities="well", used="well")).play("play lion, take well")
    assert not table.can("use well")


def test_cheetah_takes_gold():
    table = Table(side("cheetah"), side(gold=2)).play("play cheetah")
    table.asks(1, "choose gold, choose cards").play("choose gold")
    assert (table.me.gold, table.them.gold, table.discard) == (22, 0, "cheetah")


def test_cheetah_draws_when_the_opponent_cannot_pay():
    table = Table(side("cheetah"), side(gold=1), deck="ape lion").play("play cheetah")
    assert table.asks(1, "choose cards").play("choose cards").me.hand == "ape lion"


def test_cheetahs_cards_are_legal_with_none_available():
    table = Table(side("cheetah"), rest=1).play("play cheetah, pass, choose cards")
    assert (table.me.hand, table.discard) == ("", "cheetah")
