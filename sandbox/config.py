"""A run's configuration: the settings of evolution, of its brains and of its game, as one."""

import functools
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, create_model, field_validator, model_validator

from sandbox.brains import KINDS
from sandbox.clock import MAX_SECONDS, TICK_SECONDS
from sandbox.errors import InputError, unknown
from sandbox.files import check_format, flatten, read_toml
from sandbox.game import GENERAL_PRESETS, Game
from sandbox.seeds import MAX_SEED
from sandbox.settings import Layer, Names, Section, former_values, resolve

FORMAT = 1
MAX_GENERATIONS = 1_000_000
MAX_POPULATION = 100_000
USUAL_GENERATIONS = 100
FREE_SETTINGS = {"generations", "ticks", "screenshot_every"}  # may change as a run goes on

_Weight = Annotated[float, Field(ge=0, le=1000)]
_Seconds = Annotated[float, Field(ge=TICK_SECONDS, le=MAX_SECONDS)]


class Evolution(Section):
    population: int = Field(40, ge=2, le=MAX_POPULATION)
    """Teams of each side."""
    pools: Literal["teams", "groups"] = "teams"
    """`teams` play round robins. In `groups`, each agent comes from another team, for one game."""
    parents: Literal["all", "survivors", "each"] = "all"
    """Who breeds: `all`, `survivors` (fitness 1, or else the best quarter), or `each` team once."""
    relative: bool = False
    """Whether a pool's games share one seed and level, and a team's fitness is its lead there."""
    same_seeds: bool = False
    """Whether every pool of a generation plays on the same seeds and levels."""
    classes: bool = False
    """Whether each role of a side is a population of its own, with its own fitness."""
    rivals: int = Field(2, ge=1, le=20)
    """Teams drawn at random to join each team's pool."""
    finalists: int = Field(0, ge=0, le=20)
    """The best teams of each side, who meet in two more round robins that settle their order."""
    selection: Literal["tournament", "roulette", "lexicase"] = "tournament"
    """How parents are chosen: `tournament`, `roulette` or `lexicase`."""
    statistics: Names = Field((), max_length=50)
    """More cases for `lexicase`: names in a game's `stats`, of which more is better."""
    parsimony: float = Field(0.0, ge=0, le=1)
    """The chance that two parents are selected for one place, and the smaller takes it."""
    tournament: int = Field(5, ge=1, le=1000)
    """Teams that compete to be a parent."""
    elites: int = Field(1, ge=0, le=MAX_POPULATION)
    """Best teams that go on unchanged, to be judged afresh."""
    crossover: _Weight = 0.3
    """Relative weight of taking subtrees from a second parent."""
    mutation: _Weight = 0.4
    """Relative weight of mutation."""
    trading: _Weight = 0.2
    """Relative weight of taking whole members from a second parent."""
    reproduction: _Weight = 0.1
    """Relative weight of copying the parent."""
    member_rate: float = Field(0.2, ge=0, le=1)
    """An operator changes one member of the team, and each other one with this chance."""
    unison: float = Field(0.0, ge=0, le=1)
    """The share of mutations that make the same change to every member in one role."""
    like_with_like: bool = False
    """Whether crossover crosses every member, each with the same member of the second parent."""
    memory: bool = False
    """Whether breeding may use `remember-` and `recall-`."""
    talk: bool = False
    """Whether breeding may use `say` and `hear`."""

    @field_validator("pools", "parents", "selection", mode="before")
    @classmethod
    def _any_letter_case(cls, value: object) -> str:
        return str(value).lower()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (
            self.rivals >= self.population and self.pools == "teams"
        ) or self.elites >= self.population:
            raise ValueError(
                f"population ({self.population}) must exceed rivals ({self.rivals})"
                f" and elites ({self.elites})"
            )
        if (self.relative or self.finalists) and (
            self.pools != "teams" or self.parents == "survivors"
        ):
            raise ValueError('relative and finalists need pools = "teams", and no "survivors"')
        if self.statistics and self.selection != "lexicase":
            raise ValueError('statistics need selection = "lexicase"')
        if self.parents == "each" and (self.elites or self.parsimony):
            raise ValueError('parents = "each" needs elites = 0 and parsimony = 0')
        if self.finalists == 1:
            raise ValueError("finalists is 0, or at least 2")
        if not self.crossover + self.mutation + self.trading + self.reproduction:
            raise ValueError("one of crossover, mutation, trading and reproduction must be above 0")
        return self


class HallOfFame(Section):
    size: int = Field(0, ge=0, le=100)
    """Past champions that are kept for each side. 0 is no hall, and no play-offs."""
    opponents: int = Field(2, ge=0, le=100)
    """Line-ups from the hall that every scoring team plays in a generation, on the same seeds."""
    every: int = Field(5, ge=1, le=MAX_GENERATIONS)
    """Generations between play-offs, which rank the hall afresh and name the champion."""
    challengers: int = Field(3, ge=2, le=100)
    """The best new teams of each side, who join the hall in a play-off."""
    rounds: int = Field(1, ge=1, le=100)
    """Times that each meets each other there, from each seat."""

    def has_play_off(self, generation: int) -> bool:
        """Also after 1, 2, 4... generations, or a short run's champion would be a random team."""
        played = generation + 1
        is_early = played < self.every and played.bit_count() == 1
        return bool(self.size) and (is_early or played % self.every == 0)


class Islands(Section):
    count: int = Field(1, ge=1, le=10_000)
    """Parts of each population, as equal as can be, which play and breed apart."""
    migrants: int = Field(1, ge=0, le=MAX_POPULATION)
    """The best teams of an island, which are copied to the next around a ring."""
    interval: int = Field(5, ge=1, le=MAX_GENERATIONS)
    """Generations between migrations."""


class Benchmarks(Section):
    every: int = Field(10, ge=0, le=MAX_GENERATIONS)
    """Generations between the champions' games against the built-in teams. 0 is none."""
    games: int = Field(20, ge=1, le=100_000)
    """How many each champion plays."""


class Schedule(Section):
    first_seconds: _Seconds = 10.0
    """The length of a game in generation 0."""
    last_seconds: _Seconds = 60.0
    """The length that games grow to, in a straight line."""
    last_generation: int = Field(50, ge=1, le=MAX_GENERATIONS)
    """The generation in which they reach it."""

    def seconds(self, generation: int) -> float:
        progress = min(generation / self.last_generation, 1.0)
        return self.first_seconds + (self.last_seconds - self.first_seconds) * progress


class Config(Section):
    """What every game's configuration has. `config_model` adds the rest."""

    seed: int = Field(0, ge=0, le=MAX_SEED)
    """Fixes every random draw."""
    generations: int = Field(0, ge=0, le=MAX_GENERATIONS)
    """The run's total. 0 leaves it to `ticks` or `--minutes`, or without those is 100."""
    ticks: int = Field(0, ge=0, le=MAX_SEED)
    """A budget for the run's games in all. 0 is none."""
    brain: Annotated[str, StringConstraints(to_lower=True)] = "push"
    """The kind of brain."""
    screenshot_every: int = Field(0, ge=0, le=MAX_GENERATIONS)
    """Generations between pictures of the champions at play, in `screenshots/`. 0 is none."""
    algorithm: str = Field("", max_length=1000)
    """A label for the run's own DEAP tools. By default, the name of the function that gave them."""
    founders: str = ""
    """A label for the teams that it started from. By default, their names."""
    evolution: Evolution = Evolution()
    hall_of_fame: HallOfFame = HallOfFame()
    islands: Islands = Islands()
    schedule: Schedule = Schedule()
    benchmark: Benchmarks = Benchmarks()

    @field_validator("brain")
    @classmethod
    def _kind_exists(cls, name: str) -> str:
        if name not in KINDS:
            raise unknown("brain", name, KINDS)
        return name

    @model_validator(mode="after")
    def _islands_fit(self) -> Self:
        evolution, count = self.evolution, self.islands.count
        size = evolution.population // count
        rivals = evolution.rivals if evolution.pools == "teams" else 0
        if count > 1 and size <= max(rivals, evolution.elites + self.islands.migrants):
            raise ValueError(
                f"an island of {size} teams must have more than evolution.rivals, and more than"
                " evolution.elites and islands.migrants together; lower islands.count"
            )
        return self

    def part(self, model: type[Section], section: str | None = None) -> Section:
        """Those of these settings, or of one section's, that `model` has."""
        source = self if section is None else getattr(self, section)
        return model(**{name: getattr(source, name) for name in model.model_fields})


@functools.cache
def config_model(game: Game) -> type[Config]:
    sections: dict[str, Any] = {k.name: (k.run_settings, k.run_settings()) for k in KINDS.values()}
    for name in game.settings.model_fields.keys() & {
        *sections,
        *Config.model_fields,
        "game",
        "format",
    }:
        raise InputError(f"{game.address}: the setting {name} is one of evolve's; rename it")
    sections |= {name: (f.annotation, f) for name, f in game.settings.model_fields.items()}
    return create_model(f"{game.name} configuration", __base__=Config, **sections)


def configure(game: Game, layers: Iterable[Layer]) -> Config:
    return resolve(config_model(game), layers)


def file_layer(game: Game, path: Path) -> Layer:
    """A preset, a user's settings, or a run's config.toml, which also names its format and game."""
    values = read_toml(path)
    check_format(values.pop("format", FORMAT), FORMAT, path)
    named = str(values.pop("game", game.name))
    if named.lower() != game.name:
        raise InputError(f"{path}: these are settings for {named}, not {game.name}")
    if path.parent == GENERAL_PRESETS:  # which cannot know how long this game takes
        values = {f"schedule.{end}_seconds": game.seconds for end in ("first", "last")} | values
    if is_run(path.parent) and path.name == "config.toml":
        # A setting that is newer than the run is as it was then, whatever the preset now says.
        values = former_values(config_model(game)) | values
    return Layer(path, values)


def is_run(path: Path) -> bool:
    return (path / "config.toml").is_file() and (path / "champions").is_dir()


def user_layers(
    game: Game, config: str | Path | None, settings: Mapping[str, Any] | None
) -> list[Layer]:
    """What `--config` and then `--set` ask for."""
    from_file = [] if config is None else [file_layer(game, Path(config))]
    return [*from_file, Layer("--set", flatten(settings or {}, "--set"))]
