"""Lessons, puzzles, results, replays and reviews, through their controls."""

import base64

import pytest

from benchmarks.support.games import random_moves, record
from jambo_tui.controller import autoplay
from jambo_tui.practice.puzzles import shipped
from jambo_tui.replay import Recorder
from jambo_tui.text.extra_lessons import EXTRAS
from tests.coach.positions import SALE_WINS, small_budgets
from tests.server.club.members import LIVE, beat, begin, give_up
from tests.ui.review.test_review import thrown_away
from tests.web.clients import parse, text_of
from tests.web.tables import at_table, dealt, opened

__all__ = ["small_budgets"]

SAMPLE = "replays/against-greedy"


def at(folder, address):
    return opened(folder, lambda session: session.visit(address))


async def see(page, words):
    await page.until(lambda: words in text_of(parse("".join(page.regions.values()))))


def pointed_at(page):
    """The control that the guide points at, once the learner is asked."""
    root = parse("".join(page.regions.values()))
    name = root.find(".//*[@id='guide']").get("data-target")
    card = root.find(f".//*[@id='{name}']")
    return name if card is None else card.get("data-control")


async def follow_pointer(page):
    """Returns what the guide has said to a touch screen."""
    said = []
    while True:
        await page.until(lambda: 'id="prompt" class="open' in page.regions["prompt"])
        text, task = parse(page.regions["guide"]).iter("p")
        said.append(f"{text_of(text)} {text_of(task[0])}")
        if not (control := pointed_at(page)):
            return " ".join(said)
        await page.tap(control)


async def play(page, *moves):
    for move in moves:
        if f"move/{move}" not in page.controls():
            await page.tap(next(c for c in page.controls("card/") if move.split()[1] in c))
        await page.tap(f"move/{move}")


@pytest.mark.parametrize("course", ["basics", *EXTRAS])
async def test_a_course_is_played_by_tapping_what_is_pointed_at(tmp_path, course):
    async with at(tmp_path, f"tutorial/{course}") as page:
        said = await follow_pointer(page)
        assert ("This one is up to you" if course == "basics" else "another lesson") in said
        assert not [word for word in ("Not quite", "ress ", "key", " box", "type ") if word in said]


async def test_a_lesson_corrects_a_wrong_tap_and_returns_to_its_step(tmp_path):
    async with at(tmp_path, "tutorial/basics/7") as page:
        await page.tap("move/end")
        assert "Not quite." in page.text("guide")
        await page.press("b")
        address, shown = page.session.address, [page.text(each) for each in ("guide", "near")]
    async with at(tmp_path, address) as page:
        assert "its twin can sell" in shown[0]
        assert [page.text(each) for each in ("guide", "near")] == shown


async def test_the_tutorials_last_turn_gives_nothing_away_on_a_reload(tmp_path):
    async with at(tmp_path, "tutorial/basics/26") as page:
        await follow_pointer(page)
        address = page.session.address
    async with at(tmp_path, address) as page:
        assert "This one is up to you" in page.text("guide")
        await play(page, "play wise-man", "sell silk-silk-salt", "buy tea-tea-tea")
        await play(page, "sell tea-tea-tea", "end")
        await see(page, "The tutorial is done")


async def test_a_replay_is_stepped_through_and_returns_to_its_move_and_side(tmp_path):
    async with at(tmp_path, SAMPLE) as page:
        await page.tap("next move", "next move", "previous move")
        assert "Move 1 of 146" in page.text("prompt")
        await page.tap("seek", value="60")
        await page.press("right", "s")
        address, hand = page.session.address, page.text("hand")
    async with at(tmp_path, address) as page:
        assert "Move 61 of 146" in page.text("prompt")
        assert "Greedy's side" in page.text("prompt")
        assert page.text("hand") == hand
        await page.tap("tool/play on")
        await see(page, "A new game begins at move 61, with you in Greedy's seat.")


async def test_autoplay_stops_at_the_end_and_for_a_step(tmp_path):
    async with at(tmp_path, f"{SAMPLE}/1/143") as page:
        await page.tap("speed", value=str(autoplay.SPEEDS[-1]))
        await page.tap("autoplay")
        await see(page, "Move 146 of 146")
        assert 'aria-label="Play"' in page.regions["timeline"]
        await page.tap("speed", value=str(autoplay.SPEEDS[0]))
        await page.tap("autoplay")
        assert 'aria-label="Pause"' in page.regions["timeline"]
        await page.tap("next turn")
        assert 'aria-label="Play"' in page.regions["timeline"]


@pytest.mark.parametrize("side", ["2", "1-open", "2-open"])
async def test_no_address_shows_the_hidden_cards_of_an_unfinished_game(tmp_path, side):
    name = record(tmp_path / "replays", random_moves(3, 12), seed=3).path.stem
    async with at(tmp_path, f"replays/{name}/1/9") as page:
        own_side = page.regions
    async with at(tmp_path, f"replays/{name}/{side}/9") as page:
        assert page.regions == own_side
    async with at(tmp_path, f"replays/{name}/result") as page:
        assert page.notices == ["There is no such page."]


@pytest.mark.parametrize(
    "address",
    ["tutorial/basics/-1", f"{SAMPLE}/3", f"{SAMPLE}/1/²", "puzzles/next/none", "learn/more"],
)
async def test_a_wrong_step_is_refused(tmp_path, address):
    async with at(tmp_path, address) as page:
        assert page.notices[0].startswith("There is no such p")


async def test_a_hint_has_two_plans_and_the_best_can_be_watched(tmp_path):
    async with at_table(tmp_path, dealt(SALE_WINS)) as page:
        await page.tap("tool/hint")
        await see(page, "Ends with")
        assert len(parse(page.regions["prompt"]).findall(".//*[@class='advice']/section")) == 2
        await page.tap("tool/watch the best plan", "option/Next move")
        assert "62 gold" in page.text("near")
        await page.tap("option/Done")
        assert "52 gold" in page.text("near")


async def test_a_result_leads_to_the_review_and_a_retry_that_a_reload_keeps(tmp_path):
    name = thrown_away(tmp_path).path.stem
    async with at(tmp_path, f"replays/{name}/result") as page:
        await see(page, "At the end")
        await page.tap("choice/review the game")
        await see(page, "Moves that stand out")
        assert "That wins the game" in page.text("page")
        await page.tap(*page.controls("move-1/look"))
        assert "Your blunder" in page.text("prompt")
        await page.tap("tool/retry")
        address = page.session.address
    async with at(tmp_path, address) as page:
        await see(page, "Retry")
        await page.until(lambda: page.session.address == address)
        await play(page, "sell tea-tea-tea")
        await see(page, "Well done")
        await page.tap("option/Back to the review", "tool/back")
        await see(page, "Moves that stand out")


async def test_a_puzzle_returns_with_its_theme(tmp_path):
    puzzle = next(iter(shipped().values()))
    async with at(tmp_path, f"puzzles/{puzzle.themes[0]}") as page:
        await page.until(lambda: "prompt" in page.regions)
        address, question = page.session.address, page.text("prompt")
    async with at(tmp_path, address) as page:
        await page.until(lambda: "prompt" in page.regions)
        assert page.text("prompt") == question
        assert page.session.stack[-1].series.theme == puzzle.themes[0]


async def test_only_a_file_without_hidden_cards_can_be_downloaded(tmp_path):
    folder = tmp_path / "replays"
    whole, paused = thrown_away(tmp_path), record(folder, random_moves(3, 12), seed=3)
    replay = paused.replay
    fork = Recorder.fork(folder, replay, 12, kind="ai", players=replay.players, redeal_for=0)
    fork.resign(0)
    fork.close()
    async with at(tmp_path, "replays") as page:
        await see(page, "7 games")
        await page.tap(*[each for each in page.controls() if each.endswith("/download")])
        files = [e for update in page.updates for e in update["effects"] if "download" in e]
        assert [base64.b64decode(each["base64"]) for each in files] == [whole.path.read_bytes()]
        assert len(page.notices) == 1
        assert "hidden cards" in page.notices[0]


async def test_two_players_agree_to_a_rematch_on_their_results(club):
    ada, bo = map(club.lobby.accounts.named, ("ada", "bo"))
    winner, loser = [await club.visit(name) for name in ("ada", "bo")]
    game = await begin(club.lobby, ada, bo, LIVE)
    watcher = await club.visit("cy", f"games/{game.options.code}")
    for each in (winner, loser):
        await each.ask(address=f"games/{game.options.code}")
        await each.see("Turn 1")
    await give_up(club.lobby, game, bo)
    await watcher.use("See the result")
    for each in (winner, loser, watcher):
        await each.see("At the end")
    assert "You win" in winner.text
    assert "ssh" not in winner.text
    assert watcher.find("Download") is None
    await loser.do("Rematch", "waiting for ada")
    await winner.see("bo wants one!")
    await winner.do("Rematch", "Turn 1")
    await loser.see("Turn 1")


async def test_a_phone_follows_the_pointer_drags_the_slider_and_saves_a_game(club, browser):
    ada, bo = map(club.lobby.accounts.named, ("ada", "bo"))
    game = await beat(club.lobby, ada, bo)
    tab = await browser.phone("ada", "tutorial/basics/3")
    await tab.do(tab.page.locator(".pointed"), "be choosy")
    await tab.go(SAMPLE)
    await tab.page.get_by_role("slider").fill("100")
    await tab.do("Next move", "Move 101 of 146")
    assert await tab.page.get_by_role("slider").input_value() == "101"
    await tab.go(f"games/{game.options.code}")
    async with tab.page.expect_download() as saving:
        await tab.tap("Download")
    assert (await saving.value).suggested_filename == game.files[game.seat_of(ada.identity)]
