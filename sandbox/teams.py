"""Teams, and the files that hold them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from sandbox.brains import KINDS
from sandbox.brains.base import Brain, Modular
from sandbox.brains.lines import LineError
from sandbox.errors import InputError, unknown
from sandbox.files import check_format, read_toml, write_whole
from sandbox.game import Game, find_game, known_games
from sandbox.settings import Layer, Section, resolve, section_model

FORMAT = 1


@dataclass(frozen=True)
class Team:
    """A genome for each member of a side, and any further parts, with their brains' settings."""

    game: str
    side: str
    brain: str
    settings: Section
    genomes: Mapping[str, Any]

    def brain_of(self, member: str) -> Brain:
        if isinstance(kind := KINDS[self.brain], Modular):
            return kind.assembled(self.genomes, member, self.settings)
        return kind.brain(self.genomes[member], self.settings)

    def parts_of(self, member: str) -> list[str]:
        """The names of the genomes that its brain is made of."""
        kind = KINDS.get(self.brain)
        return list(kind.parts_of(self.genomes, member)) if isinstance(kind, Modular) else [member]

    def sizes(self) -> dict[str, int]:
        return {member: KINDS[self.brain].size(genome) for member, genome in self.genomes.items()}

    def written_genomes(self) -> dict[str, Any]:
        return {member: KINDS[self.brain].write(genome) for member, genome in self.genomes.items()}

    def to_toml(self) -> str:
        header: dict[str, Any] = {
            "format": FORMAT,
            "game": self.game,
            "side": self.side,
            "brain": self.brain,
        }
        if settings := self.settings.model_dump():
            header[self.brain] = settings
        genomes = {KINDS[self.brain].table: self.written_genomes()}
        return tomli_w.dumps(header | genomes, multiline_strings=True)

    def save(self, path: str | Path) -> None:
        write_whole(Path(path), self.to_toml())


def read_team(path: Path, game: Game | None = None) -> Team:
    """`game` is taken if the file gives its name. A file can name a game, but never load one."""
    values = read_toml(path)
    check_format(values.pop("format", None), FORMAT, path)

    def choose(key: str, choices: Any) -> str:
        if key not in values:
            example = f'{key} = "{next(iter(choices))}"'
            raise InputError(f"{path}: a team file needs a line such as {example}")
        name = str(values.pop(key)).strip().lower()
        if name not in choices:
            raise unknown(key, name, choices, path)
        return name

    try:
        name = choose("game", known_games())
    except InputError as error:
        raise InputError(f"{error} (for a game in a file, name that file too)") from None
    game = game if game and game.name == name else find_game(name)
    side = game.sides[choose("side", game.sides)]
    kind = KINDS[choose("brain", KINDS)]

    keys = {f"{kind.table}.{member}": member for member in side.members}
    if isinstance(kind, Modular):
        named = {key: key.removeprefix(f"{kind.table}.") for key in values}
        keys |= {key: name for key, name in named.items() if name != key and kind.is_part(name)}
    others = {key: value for key, value in values.items() if key not in keys}
    model = section_model(kind.name, kind.settings)
    settings = getattr(resolve(model, [Layer(path, others)], also_known=keys), kind.name)
    genomes = {}
    for key, member in keys.items():
        if key not in values:
            raise InputError(f"{path}: {key} is missing; {side.name} are {', '.join(side.members)}")
        try:
            genomes[member] = kind.read(game, values[key])
        except LineError as error:
            raise InputError(f"{path}, {error.place_in(path, member)}: {error.cause}") from None
        except ValueError as error:
            raise InputError(f"{path}: {key}: {error}") from None
    if isinstance(kind, Modular):
        try:
            kind.check_parts(game, side, {n: g for n, g in genomes.items() if kind.is_part(n)})
        except ValueError as error:
            raise InputError(f"{path}: {error}") from None
    return Team(game.name, side.name, kind.name, settings, genomes)
