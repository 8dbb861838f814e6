import os
import random
import tracemalloc

import msgpack
import pytest

from benchmarks.support.games import START, eventful_game, packed, record, unpacked, whole_game
from jambo_tui.replay import Recorder, ReplayError, load
from jambo_tui.replay.library import BadFile, summarize


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.jambo"


@pytest.fixture(scope="module")
def eventful(tmp_path_factory):
    return eventful_game(tmp_path_factory.mktemp("eventful")).path.read_bytes()


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return record(tmp_path_factory.mktemp("whole"), whole_game(1), seed=1).path.read_bytes()


def prefixes(data, file):
    """The replay that each whole number of records makes, by the size of its file."""
    records, replays = unpacked(data), {}
    for count in range(1, len(records) + 1):
        size = file.write_bytes(packed(records[:count]))
        replays[size] = load(file)
    return replays


def refusal(file, data):
    file.write_bytes(data)
    with pytest.raises(ReplayError) as caught:
        load(file)
    assert str(caught.value).isprintable()
    return str(caught.value)


def test_a_cut_at_any_byte_leaves_the_whole_records(eventful, file):
    replays = prefixes(eventful, file)
    for size in range(1, min(replays)):
        assert refusal(file, eventful[:size]) == "cut short in its header"
    for size in range(min(replays), len(eventful) + 1):
        file.write_bytes(eventful[:size])
        replay = load(file)
        assert (replay.notice is None) == (size in replays)
        replay.notice = None
        assert replay == replays[max(whole for whole in replays if whole <= size)]


def test_changed_bytes_give_an_error_or_a_prefix_with_a_notice(eventful, file):
    replays, rng = prefixes(eventful, file), random.Random(0)
    places = [*range(len(eventful) - 300, len(eventful)), *rng.sample(range(len(eventful)), 700)]
    for place in places:
        data = bytearray(eventful)
        data[place] ^= rng.randrange(1, 256)
        file.write_bytes(data)
        try:
            replay = load(file)
        except ReplayError:
            assert isinstance(summarize(file), BadFile)
            continue
        assert replay.notice
        replay.notice = None
        # Only damage to the very last record can pass for an interrupted write.
        assert replay == replays[sorted(replays)[-2]]


def test_a_dropped_record_breaks_the_chain(whole, file):
    records = unpacked(whole)
    start, stop = len(packed(records[:3])), len(packed(records[:5]))
    assert refusal(file, whole[:start] + whole[stop:]).startswith("damaged at move 3")


def test_a_damaged_file_is_not_truncated_by_reopening(whole, file):
    at = len(packed(unpacked(whole)[:-3]))
    data = whole[:at] + b"\xd9\xff" + whole[at + 2 :]  # claims a string that runs past the end
    file.write_bytes(data)
    with pytest.raises(ReplayError, match="damaged at move"):
        Recorder.reopen(file)
    assert file.read_bytes() == data
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04 an archive", "not a Jambo replay"),
        (msgpack.packb({"some": "msgpack"}), "not a Jambo replay"),
        (START[:-1] + b"\x02 anything", "newer format 2"),
        (START + b"\x91" * 100_000, "nested too deeply"),
        (START + b"\xdd\xff\xff\xff\xff" + b"\x80" * 4_000_000, "damaged in its header"),
        (START + b"\xdd\x00\x30\x00\x00" + b"\x80" * 4_000_000, "longer than"),
        (START + bytes(5_000_000), "at most 5 MB"),
        (packed([[1, 2]]), "damaged in its header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named_with_little_memory(file, data, cause):
    tracemalloc.start()
    message = refusal(file, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert cause in message
    assert peak < 20_000_000
    assert summarize(file) == BadFile(file, message)


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        (["draw", "end"], "move 2 does not fit the rules: cannot end"),
        (["dance\x1b[2J"], "move 1 does not fit the rules"),
        (["end"], "move 1 does not fit the rules: it does not lead to the recorded position"),
        ([{"move": "end", "check": "00000000"}], "the recorded position"),
        ([{"move": "draw", "winner": 0}], "the recorded position"),
        ([{"move": "draw", "shuffle": ["guard"]}], "shuffles nothing"),
        (["draw", {"undo": 2}], "damaged at move 2: an undo takes back more"),
        ([{"resign": 0, "reason": "resigned"}, "draw"], "goes on after a resignation"),
        ([{"resign": 2, "reason": "resigned"}], "resign: should be less than"),
        ([{"redeal": 0, "hand": [], "deck": [], "seed": "1"}], "does not match the hidden cards"),
        ([{"teleport": 1}], "unknown type"),
        ([{"hint": 0}] * 50_000, "at most 50,000 records"),
    ],
)
def test_valid_checksums_do_not_excuse_a_record(whole, file, records, cause):
    assert cause in refusal(file, packed([unpacked(whole)[0], *records]))


def test_a_misfit_names_the_other_rules_version(whole, file):
    header = unpacked(whole)[0] | {"rules": 9}
    assert "version 9, not 1" in refusal(file, packed([header, "flip"]))


def test_an_opening_may_leave_nothing_to_the_generator(whole, file):
    header = unpacked(whole)[0]
    header["opening"]["deck"].pop()
    assert "incomplete" in refusal(file, packed([header]))


def test_fields_from_a_later_release_are_passed_over(whole, file):
    header = unpacked(whole)[0] | {"event": "club night"}
    file.write_bytes(packed([header, {"move": "draw", "seconds": 3}]))
    assert [step.move for step in load(file).steps] == ["draw"]


def test_what_is_no_file_is_refused(tmp_path, file):
    with pytest.raises(ReplayError, match="a folder"):
        load(tmp_path)
    with pytest.raises(ReplayError, match="no such file"):
        load(file)
    if hasattr(os, "mkfifo"):
        os.mkfifo(file)
        with pytest.raises(ReplayError, match="not a regular file"):
            load(file)
