"""`serve`: checks what was asked for, and has everything compiled before anyone can connect."""

import itertools
import os.path
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from sandbox.clock import TICK_SECONDS
from sandbox.errors import InputError, check_range
from sandbox.game import find_game
from sandbox.live.door import MAX_CLIENTS, Door
from sandbox.live.host import Host, House
from sandbox.live.protocol import PORT, PROTOCOL, Join
from sandbox.live.seating import Seating
from sandbox.live.server import Plan, Server
from sandbox.live.turing import Masquerade
from sandbox.live.verdicts import USUAL_FILE, Verdicts
from sandbox.lookup import TeamSpec
from sandbox.match import Fixture
from sandbox.recording import check_recordable
from sandbox.replay import SUFFIX, Replay
from sandbox.series import MAX_GAMES, arrange, team_names
from sandbox.settings import value_of
from worlds.writing import check_writable


def serve(
    game: str | Path,
    *teams: TeamSpec,
    host: str = "127.0.0.1",
    port: int = PORT,
    token: str | None = None,
    origins: Collection[str] = (),
    wait: int = 0,
    spectators: bool = True,
    games: int | None = None,
    seed: int = 0,
    seconds: float | None = None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    record: str | Path | None = None,
    overwrite: bool = False,
    turing: bool = False,
    verdicts: str | Path | None = None,
    news: Callable[[str], None] = lambda _: None,
) -> Server:
    """Host matches in real time. The teams, in seat order, fill the places that no client has.

    It plays so many `games`, where 0 is no end: by default one if `seconds` is given, and else 0.
    """
    found, door = find_game(game), Door(host, token, origins)
    games = int(seconds is not None) if games is None else games
    check_range("games", games, 0, MAX_GAMES)
    check_range("port", port, 0, 65535)
    test = found.turing_test
    if turing and test is None:
        raise InputError(f"{found.name} has no Turing test")
    settings = {**(settings or {}), **({test.setting: True} if test and turing else {})}
    first = arrange(found, teams, seed, seconds, config, settings)
    if turing := test is not None and bool(value_of(first.settings, test.setting)):
        assert test is not None
        teams = (*teams, *[test.team] * (len(found.seats) - len(teams)))
        first = arrange(found, teams, seed, seconds, config, settings)
    elif verdicts is not None:
        raise InputError("--verdicts is for the Turing test: add --turing")
    check_range("--wait", wait, 0, min(len(found.agents(first.settings)), MAX_CLIENTS))
    house = House(team_names(found, teams), wait, spectators, record is not None)

    def seating(tell: Callable[[str], None]) -> Seating:
        if not turing:
            return Seating()
        return Masquerade(first, house.team_names, Verdicts(Path(verdicts or USUAL_FILE)), tell)

    keep = _keeper(first, games, record, overwrite)
    _rehearse(first, house)
    return Server(Plan(first, games, house, seating, keep), door, port, news)


def _keeper(
    first: Fixture, games: int, record: str | Path | None, overwrite: bool
) -> Callable[[Replay], None]:
    """A live match cannot be played again, so its file is checked before it starts."""
    if record is None:
        return lambda _: None
    check_recordable(first)
    path = Path(record)
    is_folder = games != 1 or path.is_dir()

    def file(seed: int) -> Path:
        return path / f"{seed}{SUFFIX}" if is_folder else path

    seeds = (int(old.stem) for old in path.glob(f"*{SUFFIX}") if old.stem.isdecimal())
    ahead = [seed for seed in seeds if 0 <= seed - first.seed < (games or MAX_GAMES)]
    for taken in filter(os.path.isfile, [] if overwrite else map(file, [first.seed, *ahead])):
        raise InputError(f"{taken}: exists; choose another name or --seed, or add --force")
    check_writable(file(first.seed))

    def keep(replay: Replay) -> None:
        """Beside a file that has taken its name meanwhile."""
        wanted = file(replay.programme.seed)
        others = (wanted.with_stem(f"{wanted.stem}-{n}") for n in itertools.count(2))
        free = (each for each in itertools.chain([wanted], others) if not os.path.exists(each))
        replay.save(wanted if overwrite else next(free), overwrite=overwrite)

    return keep


def _rehearse(first: Fixture, house: House) -> None:
    """Compiling in the middle of a match would stall it."""
    brief = first._replace(seconds=2 * TICK_SECONDS)
    host = Host(brief, Seating(), house._replace(wait=0), lambda _: None)
    host.admit(Join(protocol=PROTOCOL, senses=list(host.game.senses.by_name), view=True))
    while not host.match.over:
        host.tick()
    host.finish()
