from concurrent.futures import wait

import pytest

from jambo_tui import opponent_listing
from jambo_tui.opponent_listing import check_opponent, list_opponents
from jambo_tui.opponents import OpponentError, create_opponent, is_plug_in


def settled():
    wait(list_opponents().pending)
    return list_opponents()


def test_those_that_fail_to_load_are_skipped_and_the_rest_are_listed(plug_ins):
    plug_ins.install(
        crasher={"on_import": "os.fork() or time.sleep(600); os._exit(1)"},
        hoarder={"levels": dict.fromkeys(range(21), "")},
        lister={"levels": ["early", "late"]},
        painter={"levels": {"\x1b[31m": "Red."}},
        quitter={"on_import": "sys.exit(3)"},
        talker={"on_import": "print('hi'); start_helper()", "levels": {"": "a", "loud": "\x1b[1m"}},
    )
    known = settled()
    assert known.listings[-3].name == "mcts:master"
    assert known.listings[-2:] == [("talker", "a"), ("talker:loud", "?[1m")]
    assert known.notices == [
        "the opponent 'crasher' failed to load (it crashed)",
        "the opponent 'hoarder' has more than 20 `levels`",
        "the opponent 'lister' has `levels` that are not a dict",
        "the opponent 'painter' has a level whose name is unprintable or over 40 characters long",
        "the opponent 'quitter' failed to load (it called sys.exit(3))",
    ]


def test_one_that_hangs_is_given_up(plug_ins, monkeypatch):
    monkeypatch.setattr(opponent_listing, "LOADING_SECONDS", 0.5)
    plug_ins.install(sleeper={"on_import": "start_helper(); time.sleep(600)"})
    assert settled().notices == [
        "the opponent 'sleeper' failed to load (it took more than 0.5 seconds)"
    ]


def test_a_check_builds_it_with_its_option(plug_ins, capfd):
    plug_ins.install(picky={"on_init": "print('hi')\nif option: raise ValueError('no options')"})
    check_opponent("picky")
    with pytest.raises(OpponentError, match="'picky:bold': no options"):
        check_opponent("picky:bold")
    assert capfd.readouterr().out == ""


def test_none_can_take_the_name_of_a_built_in_opponent(plug_ins):
    plug_ins.install(greedy={})
    assert not is_plug_in("greedy")
    assert type(create_opponent("greedy")).__name__ == "Greedy"
