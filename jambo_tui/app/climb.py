"""The climb's pages: the scenes before and after each rival, the trials, and the ending."""

import asyncio
from collections.abc import Sequence
from functools import partial

from jambo_tui.app.session import Flow, Session, routes
from jambo_tui.page import Choice, Page, Refused, Text
from jambo_tui.progress import star_wording, wording
from jambo_tui.progress.climb import ALL_STARS, Climb
from jambo_tui.progress.goals import GOALS, Goal, PlayedGame
from jambo_tui.progress.record import load_record, quick_record
from jambo_tui.progress.rivals import RIVALS, Rival, ladder_setup, rival_of
from jambo_tui.progress.trials import TRIALS, trial_setup
from jambo_tui.replay import Replay, library
from jambo_tui.replay.records import own_seat
from jambo_tui.text.climb_scenes import ENDING, MEETINGS, PARTINGS, StoryScene
from jambo_tui.text.spans import Span, Spans, in_words

_TRIAL_TERMS = "You begin, and the other cards are dealt afresh. It is unrated."


class Story(Flow):
    """Scenes, one at a time. The last has `notes` below it, and leads to `onward`."""

    def __init__(
        self,
        session: Session,
        scenes: Sequence[StoryScene],
        onward: Choice,
        notes: Sequence[Text] = (),
    ) -> None:
        super().__init__(session)
        self._scenes, self._onward, self._notes = list(scenes), onward, notes

    @property
    def scene(self) -> StoryScene:
        return self._scenes[0]

    @property
    def paragraphs(self) -> list[Spans]:
        return [*map(_with_speech_marked, self.scene.paragraphs)]

    @property
    def notes(self) -> Sequence[Text]:
        return self._notes if len(self._scenes) == 1 else ()

    def page(self) -> Page:
        go_on = Choice("go on", partial(self._scenes.pop, 0), "enter", words=("next",))
        choice = self._onward if len(self._scenes) == 1 else go_on
        return Page(self.scene.title, [*self.scene.paragraphs, *self.notes], [choice])


def _with_speech_marked(paragraph: str) -> list[Span]:
    parts = enumerate(paragraph.split('"'))
    return [(f'"{text}"', "accent") if at % 2 else (text, "") for at, text in parts]


def play_rival(session: Session, climb: Climb, rival: Rival, begins: int | None = None) -> None:
    """A first game opens with the rival's scene. Plain asks no more for it, and only tells it."""
    if session.ui.is_interactive and climb.is_unlocked(rival) and not climb.has_met(rival):
        meeting = _leading_to_game(session, climb, rival, [MEETINGS[rival.name]], begins)
        if session.ui.is_full_screen:
            session.open(meeting)
            return
        for text in (*meeting.scene.paragraphs, *map(in_words, meeting.notes)):
            session.ui.tell(text)
    _deal(session, rival, begins)


async def play_next_rival(session: Session) -> None:
    """Once all are beaten, that is the strongest."""
    climb = await _load_climb(session)
    play_rival(session, climb, climb.next_rival or RIVALS[-1])


async def open_goal(session: Session, replay: Replay) -> Goal | None:
    """The goal whose star this game can earn. A program is not told of it."""
    rival = next(filter(None, (rival_of(each.opponent) for each in replay.players)), None)
    if rival is None or replay.header.climb != "game" or not session.ui.is_interactive:
        return None
    climb = (await asyncio.to_thread(quick_record, session.home)).climb
    is_open = climb.is_unlocked(rival) and "goal" not in climb.stars(rival)
    return GOALS[rival.name] if is_open else None


def start_trial(session: Session, rival: Rival) -> None:
    session.start(trial_setup(session.player, rival))


@routes.add("story")
async def read_story(session: Session, name: str) -> Flow:
    """All of a rival's scenes that the player has reached."""
    climb, rival = await _unlocked(session, name)
    scenes = [MEETINGS[rival.name], *[PARTINGS[rival.name]] * (rival in climb.beaten)]
    if rival == RIVALS[-1] and climb.is_finished:
        return ending(session, climb, scenes)
    return _leading_to_game(session, climb, rival, scenes)


@routes.add("trial")
async def open_trial(session: Session, name: str) -> Flow:
    climb, rival = await _unlocked(session, name)
    trial = TRIALS[rival.name]
    scene = StoryScene(
        f"{rival.name}'s trial: {trial.title}", rival.name, (trial.terms, _TRIAL_TERMS)
    )
    begin = Choice("begin", partial(start_trial, session, rival), "enter", words=("play",))
    return Story(session, [scene], begin, star_wording.star_lines(climb, rival)[-1:])


def ending(session: Session, climb: Climb, before: Sequence[StoryScene] = ()) -> Story:
    more = "The rivals are keeping the rest for you."
    if climb.total_stars == ALL_STARS:
        more = "Not even Imani did that. Asante, and well traded."
    note = f"The end. You have {star_wording.tally(climb)}."
    leave = Choice("the rivals", partial(session.go, "rivals"), "enter", words=("next",))
    return Story(session, [*before, *ENDING], leave, [[(note, "gold strong")], more])


def stars_after(climb: Climb, replay: Replay) -> list[str]:
    """What the result says of the climb, which already holds this game."""
    result = wording.result_of(library.summary_of(replay))
    if (rival := rival_of(result.opponent.opponent)) is None:
        return []
    played = PlayedGame.of(replay, own_seat(replay.players) or 0)
    return star_wording.after_game(climb, rival, result, played)


def story_after(session: Session, climb: Climb, replay: Replay) -> Choice | None:
    """The way on from a first win against a rival. A program gets no scenes."""
    result = wording.result_of(library.summary_of(replay))
    rival, advance = rival_of(result.opponent.opponent), climb.advances.get(result.id)
    if not (rival and advance and advance.is_first_win and session.ui.is_interactive):
        return None
    parting, following = PARTINGS[rival.name], climb.next_rival

    def read() -> None:
        if rival == RIVALS[-1] or following is None:
            session.open(ending(session, climb, [parting]))
        else:
            scenes = [parting, MEETINGS[following.name]]
            session.open(_leading_to_game(session, climb, following, scenes))

    if rival == RIVALS[-1] or following is None:
        return Choice("the ending", read, "v", "the shade is yours", ("ending",))
    about = f"the next rival, rated {following.rating}"
    return Choice(f"meet {following.name}", read, "v", about, ("meet", "meet the next"))


def _leading_to_game(
    session: Session,
    climb: Climb,
    rival: Rival,
    scenes: Sequence[StoryScene],
    begins: int | None = None,
) -> Story:
    deal = partial(_deal, session, rival, begins)
    play = Choice(f"play {rival.name}", deal, "enter", words=("play",))
    return Story(session, scenes, play, star_wording.star_lines(climb, rival, begins is None))


def _deal(session: Session, rival: Rival, begins: int | None) -> None:
    session.start(ladder_setup(session.player, rival, begins))


async def _load_climb(session: Session) -> Climb:
    return (await asyncio.to_thread(load_record, session.home)).climb


async def _unlocked(session: Session, name: str) -> tuple[Climb, Rival]:
    rival = next((each for each in RIVALS if each.name.casefold() == name.casefold()), None)
    if rival is None:
        raise Refused("There is no such rival.")
    if not (climb := await _load_climb(session)).is_unlocked(rival):
        below = RIVALS[RIVALS.index(rival) - 1]
        raise Refused(f"{rival.name} is locked until you beat {below.name}.")
    return climb, rival
