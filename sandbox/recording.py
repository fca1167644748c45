"""Playing a match while keeping what is needed to show it again."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w
from numpy.typing import NDArray

from sandbox.clock import TICKS_PER_SECOND, ticks_in
from sandbox.errors import InputError
from sandbox.files import flatten
from sandbox.game import deal
from sandbox.ledger import NOBODY
from sandbox.match import Fixture, Match, Result, Step, located
from sandbox.replay import EVENT, MAX_TICKS, Control, Entry, Programme, Replay, most_rows
from sandbox.scene import POSE
from sandbox.shipping import is_file_name
from sandbox.teams import Team


def record(fixture: Fixture, names: Sequence[str]) -> Replay:
    """`names` are those of the teams, one for each seat."""
    return _play(fixture, names)[1]


def play_to_bytes(fixture: Fixture, names: Sequence[str]) -> tuple[Result, bytes]:
    """A job for an executor: the result, and the replay's file."""
    result, replay = _play(fixture, names)
    return result, replay.to_bytes()


def check_recordable(fixture: Fixture) -> None:
    if ticks_in(fixture.seconds) > MAX_TICKS:
        most = MAX_TICKS // TICKS_PER_SECOND
        raise InputError(f"a game to record or watch lasts at most {most:,} seconds")


class Recorder:
    """Of a match that has not begun. Tell it of each step."""

    @located
    def __init__(self, match: Match, fixture: Fixture, names: Sequence[str]) -> None:
        check_recordable(fixture)
        self._match, self._fixture, self._names = match, fixture, names
        self._look, self._score = match.game.look(match), match.rules.ledger[0]["score"]
        self._numbers = {event.name: number for number, event in enumerate(match.game.events)}
        self._actions = np.zeros((match.limit + 1, *match.wiring.actions.shape), np.float32)
        self._scores = np.zeros((match.limit + 1, len(names)), np.int32)
        self._poses, self._rows, self._figures = np.zeros((match.limit + 1, 0), POSE), 0, 0
        self._scores[0], first = self._score, self._look.capture()
        self._check_length(match.limit, len(first) * 4 // 3)  # with room for props that join later
        self._add_frame(first)
        self._events: list[tuple[int, ...]] = []

    @located
    def note(self, step: Step) -> None:
        tick = self._match.tick
        for name, seat, *agents in step.events:
            who = (NOBODY if agent is None else agent for agent in agents)
            self._events.append((tick, self._numbers[name], seat, *who))
        self._actions[tick], self._scores[tick] = self._match.wiring.actions, self._score
        self._add_frame(self._look.capture())
        self._check_length(tick, self._figures)

    @located
    def replay(self) -> Replay:
        """Of the ticks so far; or, if a tick was refused, of as many as a replay holds."""
        match, rows = self._match, min(self._rows, self._most_rows(self._figures))
        actions, own = self._actions[:rows], match.actions.shape[1]
        given = np.asarray(actions.any(axis=(0, 1)))
        if not given[own:].any():  # nobody remembered or spoke
            actions = actions[:, :, :own].copy()
        result = replace(match.result(), ticks=rows - 1)  # a failure may have cut a tick short
        programme = _programme(match, self._fixture, self._names, result, given)
        poses = self._poses[:rows, : self._figures]
        events = np.array(self._events, EVENT)
        arrays = poses, actions, self._scores[:rows], events[events["tick"] < rows]
        return Replay(programme, self._look.scene(), *arrays)

    def _most_rows(self, figures: int) -> int:
        return most_rows(figures, self._match.wiring.actions.size)

    def _check_length(self, ticks: int, figures: int) -> None:
        if ticks >= (rows := self._most_rows(figures)):
            most = (rows - 1) // TICKS_PER_SECOND
            raise InputError(f"with so many figures, a replay lasts at most {most:,} seconds")

    def _add_frame(self, frame: NDArray[np.void]) -> None:
        """A figure that joins late has been standing, until then, where it is first seen."""
        rows, known = self._rows, self._figures
        if len(frame) > self._poses.shape[1]:
            wider = np.zeros((len(self._poses), len(frame) + len(frame) // 8), POSE)
            wider[:rows, :known], self._poses = self._poses[:rows, :known], wider
        if len(frame) > known:
            self._poses[:rows, known : len(frame)], self._figures = frame[known:], len(frame)
        # Records are copied faster as bytes.
        self._poses[rows, : len(frame)].view(np.uint8)[:] = frame.ravel().view(np.uint8)
        self._rows += 1


def _play(fixture: Fixture, names: Sequence[str]) -> tuple[Result, Replay]:
    with Match(fixture) as match:
        recorder = Recorder(match, fixture, names)
        while not match.over:
            recorder.note(match.step())
        return match.result(), recorder.replay()


def _programme(
    match: Match, fixture: Fixture, names: Sequence[str], result: Result, given: Any
) -> Programme:
    """`given` says, for each slot of the actions, whether anyone used it."""
    game, settings = match.game, flatten(fixture.settings.model_dump(mode="json"), "settings")
    seated = zip(names, game.seats, fixture.teams, strict=True)
    dealt = zip(deal(match.agents, fixture.teams), match.agents, strict=True)
    return Programme(
        game=game.name,
        version=game.version,
        settings={name: _without_folders(value) for name, value in settings.items()},
        seed=fixture.seed,
        ticks=result.ticks,
        ticks_per_second=TICKS_PER_SECOND,
        winner=result.winner,
        entries=tuple(Entry(_without_folders(n), s.scores, g[0].to_toml()) for n, s, g in seated),
        programs=tuple(_program(team, agent.member) for team, agent in dealt),
        controls=tuple(
            Control(a.name, a.kind.value, a.slot)
            for a in game.actions.by_name.values()
            if given[a.slot] or not a.extra
        ),
        event_names=tuple(event.name for event in game.events),
    )


def _without_folders(value: Any) -> Any:
    """Replays are passed around, and should not tell where their maker keeps things."""
    return Path(value).name if is_file_name(value) else value


def _program(team: Team, member: str) -> str:
    written = team.written_genomes()
    parts = {name: written[name] for name in team.parts_of(member)}
    return written[member] if [*map(type, parts.values())] == [str] else tomli_w.dumps(parts)
