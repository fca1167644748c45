"""One match on disk, with all that decides it, so that a failure can be played again alone."""

from pathlib import Path

import tomli_w
from pydantic import Field

from sandbox.clock import MAX_SECONDS, TICK_SECONDS
from sandbox.config import FORMAT, configure, file_layer
from sandbox.errors import InputError
from sandbox.files import write_whole
from sandbox.game import Game
from sandbox.match import Fixture
from sandbox.seeds import MAX_SEED
from sandbox.settings import Layer, Section, resolve, section_model
from sandbox.teams import read_team


class _Match(Section):
    seed: int = Field(0, ge=0, le=MAX_SEED)
    seconds: float = Field(TICK_SECONDS, ge=TICK_SECONDS, le=MAX_SECONDS)
    level: int | str | None = None
    seats: tuple[tuple[str, ...], ...] = ()  # the files of the teams that take each one's agents


def save_match(fixture: Fixture, folder: Path) -> Path:
    """Returns the file that `read_match` takes. The teams' files are beside it."""
    folder.mkdir(exist_ok=True)
    seats = []
    for seat, group in enumerate(fixture.teams):
        seats.append(tuple(f"seat{seat}-{turn}.toml" for turn in range(len(group))))
        for team, name in zip(group, seats[-1], strict=True):
            team.save(folder / name)
    match = _Match(
        seed=fixture.seed, seconds=fixture.seconds, level=fixture.level, seats=tuple(seats)
    )
    document = {
        "format": FORMAT,
        "game": fixture.teams[0][0].game,
        "match": match.model_dump(exclude_none=True),
        **fixture.settings.model_dump(mode="json", exclude_none=True),
    }
    write_whole(path := folder / "match.toml", tomli_w.dumps(document))
    return path


def read_match(game: Game, path: Path) -> Fixture:
    values = dict(file_layer(game, path).values)
    own = {name: values.pop(name) for name in list(values) if name.startswith("match.")}
    match = getattr(resolve(section_model("match", _Match), [Layer(path, own)]), "match")  # noqa: B009
    if len(match.seats) != len(game.seats) or not all(match.seats):
        raise InputError(f"{path}: match.seats must name team files for {len(game.seats)} seats")
    rules = configure(game, [Layer(path, values)]).part(game.settings)
    teams = tuple([read_team(path.parent / name, game) for name in names] for names in match.seats)
    for (side, _), group, names in zip(game.seats, teams, match.seats, strict=True):
        for team, name in zip(group, names, strict=True):
            if (team.game, team.side) != (game.name, side.name):
                raise InputError(f"{path}: match.seats: {name} is not a team of {side.name}")
    usual = game.levels(rules, False)  # which also checks the files that the rules name
    levels = usual if match.level is None else [match.level]
    return Fixture(game.address, rules, teams, match.seed, match.seconds, levels)
