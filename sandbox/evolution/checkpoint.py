"""The checkpoint: the latest generation that was played, from which the next is bred."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, FiniteFloat

from sandbox.brains import KINDS
from sandbox.brains.base import BrainKind, Modular
from sandbox.config import FREE_SETTINGS, Config
from sandbox.errors import InputError, unknown
from sandbox.evolution.classes import classes_of
from sandbox.evolution.generation import Generation, Populations
from sandbox.evolution.log import read_log
from sandbox.files import check_format, flatten
from sandbox.game import Game, Side
from sandbox.shipping import is_file_name
from sandbox.teams import Team
from worlds.reading import validated

FORMAT = 1

_Count = Annotated[int, Field(ge=0, lt=2**63)]
# By side, team and member.
_Genomes = dict[str, Annotated[list[dict[str, Any]], Field(min_length=1)]]


class Damaged(InputError):
    """A file that is not as it was written."""


class _Founders(BaseModel):
    teams: _Genomes


class _Stored(BaseModel):
    generation: _Count
    settings: dict[str, Any]
    teams: _Genomes
    fitness: dict[str, list[FiniteFloat]]
    objectives: dict[str, list[tuple[FiniteFloat, ...]]] = {}
    classes: dict[str, dict[str, list[tuple[FiniteFloat, ...]]]] = {}
    hall: _Genomes = {}
    ticks_so_far: _Count | None = None


def checkpoint_text(generation: Generation, settings: Mapping[str, Any]) -> str:
    return _sealed(
        generation=generation.number,
        settings=settings,
        ticks_so_far=generation.ticks_so_far,
        fitness=generation.fitness,
        objectives=generation.objectives,
        classes=generation.classes,
        teams=_written(generation.teams),
        hall=_written(generation.hall),
    )


def read_checkpoint(path: Path, game: Game, config: Config, to_resume: bool) -> Generation:
    with _unsealed(path) as document:
        stored = validated(_Stored, document, "its contents")
        for name, now in binding_settings(config).items() if to_resume else ():
            if (then := stored.settings.get(name, now)) != now:
                raise InputError(
                    f"{path.with_name('config.toml')}: {name} is {now}, but the run so far had"
                    f" {then}; put it back, or start a new run with --from"
                )
        for side in game.sides.values():
            _check_complete(stored, side, config.evolution.population)
        ticks = stored.ticks_so_far
        if ticks is None:  # as release 0.1 wrote it
            rows = read_log(path.with_name("generations.csv"))
            ticks = int(
                sum(r.get("ticks", 0) for r in rows if r["generation"] <= stored.generation)
            )
        teams, hall = (_teams(each, game, config) for each in (stored.teams, stored.hall))
        return Generation(
            stored.generation, teams, stored.fitness, ticks, stored.objectives, stored.classes, hall
        )


def founders_text(founders: Populations) -> str:
    """Those of a run that began from other teams, which stand in for a checkpoint at its start."""
    return _sealed(teams=_written(founders))


def read_founders(path: Path, game: Game, config: Config) -> Populations:
    with _unsealed(path) as document:
        teams = validated(_Founders, document, "its contents").teams
        if any(len(each) > config.evolution.population for each in teams.values()):
            raise ValueError(f"its teams do not fit a population of {config.evolution.population}")
        return _teams(teams, game, config)


def binding_settings(config: Config) -> dict[str, Any]:
    """Those that a run must keep. The files that it names may move."""
    values = flatten(config.model_dump(mode="json", exclude=FREE_SETTINGS), "settings")
    return {name: _contents(Path(v)) if is_file_name(v) else v for name, v in values.items()}


def _check_complete(stored: _Stored, side: Side, population: int) -> None:
    """That it has all that breeding will look up."""
    name = side.name
    if not len(stored.teams.get(name, ())) == len(stored.fitness.get(name, ())) == population:
        raise ValueError(f"it does not have {population} teams of {name}")
    if stored.hall and name not in stored.hall:
        raise ValueError(f"its hall of fame has no {name}")
    classes = stored.classes.get(name, {})
    if name in stored.classes and not (classes and classes.keys() == set(classes_of(side))):
        raise ValueError(f"its classes are not those of {name}")
    for rows in *classes.values(), stored.objectives.get(name):
        if rows is not None and not (len(rows) == population and _is_table(rows)):
            raise ValueError(f"it does not have as many scores for each team of {name}")


def _is_table(rows: list[tuple[float, ...]]) -> bool:
    return all(row and len(row) == len(rows[0]) for row in rows)


def _contents(path: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(path.glob("*.[jJ][sS][oO][nN]")) if path.is_dir() else [path]:
        digest.update(file.read_bytes() if file.is_file() else b"")
    return f"files with the digest {digest.hexdigest()[:12]}"


def _sealed(**document: object) -> str:
    """JSON that ends in its own digest, since a changed digit would otherwise pass."""
    text = json.dumps({"format": FORMAT, **document})
    return f'{text[:-1]}, "sha256": "{_digest(text)}"}}'


@contextmanager
def _unsealed(path: Path) -> Iterator[dict[str, Any]]:
    try:
        document = json.loads(path.read_bytes())
        if not isinstance(document, dict) or type(document.get("format")) is not int:
            raise ValueError("it gives no format")
        if document["format"] > FORMAT:
            check_format(document["format"], FORMAT, path)
        if (seal := document.pop("sha256", None)) and seal != _digest(json.dumps(document)):
            raise ValueError("its contents do not match their digest")
        yield document
    except InputError:
        raise
    except FileNotFoundError:
        raise Damaged(f"{path}: is missing") from None
    except (ValueError, RecursionError) as error:
        cause = str(error).partition("\n")[0]
        raise Damaged(f"{path}: is damaged: {cause}") from None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _written(populations: Populations) -> _Genomes:
    return {side: [t.written_genomes() for t in teams] for side, teams in populations.items()}


def _teams(genomes: _Genomes, game: Game, config: Config) -> Populations:
    kind = KINDS[config.brain]
    settings = config.part(kind.settings, kind.name)

    def team(side: Side, number: int, written: dict[str, Any]) -> Team:
        try:
            return Team(game.name, side.name, kind.name, settings, _read(written, game, side, kind))
        except ValueError as error:  # an InputError too, which here is damage like any other
            raise ValueError(f"team {number} of {side.name}: {error}") from None

    return {
        name: [team(side, *each) for each in enumerate(genomes[name])]
        for name, side in game.sides.items()
        if name in genomes
    }


def _read(written: dict[str, Any], game: Game, side: Side, kind: BrainKind[Any]) -> dict[str, Any]:
    """One team's genomes, held to the same rules as in a team file."""
    if missing := side.members.keys() - written.keys():
        raise ValueError(f"{min(missing)} is missing")
    genomes = {name: kind.read(game, written[name]) for name in {**side.members, **written}}
    parts = {name: genome for name, genome in genomes.items() if name not in side.members}
    for name in parts:
        if not (isinstance(kind, Modular) and kind.is_part(name)):
            raise unknown("member", name, side.members)
    if isinstance(kind, Modular):
        kind.check_parts(game, side, parts)
    return genomes
