import random

import pytest
from textual._xterm_parser import XTermParser

from jambo_tui.keyboard import MAX_PASTE
from jambo_tui.ui.terminal import InputDecoder
from tests.keyboard.timeline import Stall, decode, held, in_pieces, name_of, names

ESC, ENTER = b"\x1b", b"\r"
SEQUENCES = {
    b"\x1b[D": "left",
    b"\x1b[B": "down",
    b"\x1bOB": "down",
    b"\x1b[1;5D": "ctrl+left",
    b"\x1b[d": "shift+left",
    b"\x1b[6~": "pagedown",
    b"\x1b[<0;12;3M": "MouseDown",
    b"\x1b[<0;12;3m": "MouseUp",
    b"\x1b[100;1;100u": "d",
}


def paste(text):
    return b"\x1b[200~" + text + b"\x1b[201~"


@pytest.mark.parametrize("delay", [0.03, 0.12, 0.2, 0.25, 0.5, 0.66, 1.0])
@pytest.mark.parametrize("gap", [0.01, 1 / 30, 0.04])
def test_a_held_key_is_pressed_once(delay, gap):
    assert names(*held(ENTER, delay, gap)) == ["enter", *["held enter"] * 30]


def test_the_slow_repeats_of_macos_are_repeats_too():
    assert names(*held(b"e", 0.5, 0.083)) == ["e", *["held e"] * 30]


def test_repeats_stay_repeats_over_a_link_that_stalls():
    got = names(*held(ENTER, repeats=3), 0.4, ENTER * 12, 0.12, ENTER, 0.3, ENTER, 0.03, ENTER)
    assert got == ["enter", *["held enter"] * 18]


def test_a_busy_program_tells_repeats_from_presses_by_what_follows():
    late = (ENTER, 0.5, ENTER, Stall(0.2), ENTER)
    assert names(*late, 0.001, ENTER) == ["enter", *["held enter"] * 3]
    assert names(*late, 0.3, b"e") == [*["enter"] * 3, "e"]


def test_a_key_counts_again_once_it_has_been_let_go():
    assert names(*held(ENTER, repeats=2), 0.3, ENTER)[-2:] == ["held enter", "enter"]


@pytest.mark.parametrize("gap", [0.08, 0.1, 0.2, 0.5, 2])
def test_every_press_of_a_quick_player_counts(gap):
    assert names(*in_pieces(b"dk3b\r\r\r11", gap)) == [*"dk3b", *["enter"] * 3, *"11"]


def test_a_second_press_keeps_its_place_and_its_time():
    first, second, third = decode(b"x", 0.3, b"x", 0.02, b"e")
    assert [first.key, second.key, third.key] == ["x", "x", "e"]
    assert second.time - first.time == pytest.approx(0.3)


def test_a_held_arrow_goes_on_moving():
    assert names(*held(b"\x1b[C")) == ["right"] * 31


@pytest.mark.parametrize("sequence", SEQUENCES)
@pytest.mark.parametrize("gap", [0.01, 0.15, 0.9])
def test_a_sequence_in_pieces_is_never_letters(sequence, gap):
    cuts = [[sequence[:at], gap, sequence[at:]] for at in range(1, len(sequence))]
    for pieces in (*cuts, in_pieces(sequence, gap)):
        assert [name for name in names(*pieces) if name != "escape"] == [SEQUENCES[sequence]]


@pytest.mark.parametrize("gap", [0, 0.06, 0.2])
@pytest.mark.parametrize(
    ("key", "name"), [(b"3", "3"), (b"e", "e"), (b"P", "P"), (ENTER, "enter"), (b"\x1b[C", "right")]
)
def test_the_key_after_escape_counts_and_so_does_escape(key, name, gap):
    assert names(ESC, gap, key) == ["escape", name]


def test_escape_and_a_digit_count_when_tmux_sends_them_together():
    assert names(ESC + b"3") == ["escape", "3"]


def test_a_bracket_after_escape_is_still_a_key():
    assert names(ESC, 0.3, b"[") == ["escape", "left_square_bracket"]
    assert names(ESC, 0.3, b"[", 0.3, b"e") == ["escape", "left_square_bracket", "e"]


@pytest.mark.parametrize(
    "data",
    [
        b"\xe9",
        b"\x1b[M \x90%",  # the old mouse report
        b"\x1b[Mdek",
        b"\x1bd",  # Alt+d
        b"\x1b[?62;4;22c",  # answers to queries
        b"\x1b]11;rgb:dede/bebe/0000\x1b\\",
        b"\x1bP>|tmux 3.3a\x1b\\",
        b"\x1b[48;65000;65000;1;1t",  # a window size, which we never ask for
        b"\x1b[1;2;3;4;5e",
        b"\x1b[99999999999999999999u",
        b"\x1b[" + b"1;" * 500 + b"e",
    ],
)
def test_what_is_no_key_of_ours_is_ignored_and_the_next_key_counts(data):
    *ignored, last = names(data, 0.2, b"k")
    assert last == "k"
    assert [name for name in ignored if "+" not in name] == []


@pytest.mark.parametrize(
    ("code", "name", "character"),
    [(57413, "plus", "+"), (57412, "minus", "-"), (57410, "slash", "/"), (57402, "3", "3")],
)
def test_the_keypad_is_as_the_main_keys(code, name, character):
    (key,) = decode(b"\x1b[%du" % code)
    assert (key.key, key.character) == (name, character)


def test_keys_and_clicks_are_named_as_textual_names_them():
    def described(event):
        details = ("key", "character", "x", "y", "button", "shift", "meta", "ctrl")
        return type(event), *(getattr(event, name, None) for name in details)

    sequences = [
        *(f"{start}{final}" for start in ("[", "O", "[1;2", "[1;5", "[1;8") for final in "ABCDHF"),
        *(f"[{number}{modifier}~" for number in range(1, 9) for modifier in ("", ";5")),
        *(f"O{final}" for final in "Pcdjkmnopqrstuvwxy"),
        *(f"[<{code};12;3{final}" for code in (0, 1, 2, 4, 8, 16, 32, 64, 65) for final in "Mm"),
        *("[Z", "[c", "[d", "[[A", "[11~", "[99;5u", "[100;9u", "b", "f", "\x7f"),
    ]
    for text in (*map(chr, range(1, 27)), *map(chr, range(32, 128)), *"é商€"):
        assert described(*decode(text.encode())) == described(*XTermParser().feed(text))
    for text in (f"\x1b{each}" for each in sequences):
        assert described(*decode(text.encode())) == described(*XTermParser().feed(text)), text


@pytest.mark.parametrize("text", [b"e", b"query", b"a\rb\x1b[Dc", "é商".encode()])
def test_a_paste_is_one_event_however_it_is_cut(text):
    data, wanted = paste(text), [f"pasted {text.decode()}"]
    assert names(data) == names(*in_pieces(data, 0.05)) == wanted
    for at in range(2, len(data)):
        assert names(data[:at], 0.5, data[at:]) == wanted


def test_a_paste_without_brackets_is_known_by_its_speed():
    assert names(b"query\r", 0.01, b"e", 0.3, b"d") == ["pasted query\r", "pasted e", "d"]


def test_a_few_keys_that_a_slow_link_sends_together_still_count():
    assert names(b"dk3b") == [*"dk3b"]
    assert names(b"11b") == names(b"11", 0.1, b"b") == [*"11b"]


@pytest.mark.parametrize(("skipped", "rest"), [(b"ee\x1b[", b"D"), (b"\x1b[200~ab\x1b[2", b"01~")])
def test_the_rest_of_what_a_rate_limit_dropped_is_no_letter(skipped, rest):
    decoder = InputDecoder()
    decoder.feed(b"x")
    decoder.skip(skipped)
    assert [name_of(event) for event in decoder.feed(rest)] in (["left"], ["pasted "])


def test_a_long_paste_is_cut_short():
    assert names(paste(b"ed" * 100_000), 0.1, b"k") == ["pasted " + "ed" * (MAX_PASTE // 2), "k"]


@pytest.mark.parametrize("start", [b"\x1b[200~abc", b"\x1b[1;", b"\x1b]abc", b"\x1b[M"])
def test_keys_work_again_soon_after_something_that_never_ends(start):
    assert names(start, 4, b"k") == ["k"]


def test_random_bytes_raise_nothing_and_leave_the_keys_working():
    dice = random.Random(1)
    alphabet = [*b"\x1b\x1b\x1b[[[OM<;;~u$]0129", *range(256)]
    for _ in range(500):
        reads = [bytes(dice.choices(alphabet[: dice.choice([19, 275])], k=8)) for _ in range(3)]
        timed = [item for read in reads for item in (read, dice.choice([0, 0.2]))]
        assert names(*timed, 5, b"k")[-1] == "k"
