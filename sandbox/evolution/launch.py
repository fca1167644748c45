"""`evolve` and `resume`: from what a user asks for to a run folder and a budget."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from sandbox.config import (
    FREE_SETTINGS,
    USUAL_GENERATIONS,
    Config,
    configure,
    file_layer,
    is_run,
    user_layers,
)
from sandbox.errors import InputError
from sandbox.evolution.checkpoint import binding_settings
from sandbox.evolution.coevolution import Coevolution
from sandbox.evolution.executors import Where
from sandbox.evolution.folder import RunFolder
from sandbox.evolution.founders import Source, find_source, gather_founders
from sandbox.evolution.generation import Generation
from sandbox.evolution.loop import Budget, Observer, advance
from sandbox.evolution.toolbox import Algorithm
from sandbox.game import Game, find_game
from sandbox.lookup import TeamSpec
from sandbox.settings import Layer
from sandbox.viewer.extra import require_viewer

type Callback = Callable[[Generation], object]

_NOT_INHERITED = {"seed", "generations", "ticks", "algorithm", "founders"}


def evolve(
    game: str | Path,
    *,
    preset: str | None = None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int | None = None,
    generations: int | None = None,
    ticks: int | None = None,
    minutes: float | None = None,
    out: str | Path | None = None,
    start_from: TeamSpec | Sequence[TeamSpec] = (),
    resume_if_exists: bool = False,
    screenshot_every: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    cluster: str | Path | None = None,
    algorithm: Algorithm | None = None,
    callback: Callback | None = None,
    observer: Observer | None = None,
) -> RunFolder:
    """Coevolve a game's sides in a new run folder.

    `settings`, by dotted name, override the `config` file, which overrides the preset. The run
    stops with the generation that reaches its `generations` or `ticks`, or in which `minutes` are
    up. `algorithm` is given the DEAP toolbox to change, and `callback` each generation once played.
    """
    found, where = find_game(game), Where(workers, scheduler, cluster)
    Budget(generations, ticks, minutes).check()
    if resume_if_exists and out is None:
        raise InputError("--resume-if-exists needs --out, to know where to look")
    several = isinstance(start_from, Sequence) and not isinstance(start_from, str)
    specs: Any = start_from if several else [start_from]
    sources = [find_source(spec, found) for spec in specs]
    options = {
        "seed": seed,
        "generations": generations,
        "ticks": ticks,
        "screenshot_every": screenshot_every,
    }
    layers = [
        _base_layer(found, preset, sources),
        *user_layers(found, config, settings),
        *(Layer(f"--{k.replace('_', '-')}", {k: v}) for k, v in options.items() if v is not None),
    ]
    chosen = _labelled(configure(found, layers), layers, algorithm, sources)
    if not (chosen.generations or chosen.ticks) and minutes is None:
        chosen = chosen.model_copy(update={"generations": USUAL_GENERATIONS})
    if chosen.screenshot_every:
        require_viewer()
    # These come first, so that what they refuse leaves no folder behind.
    coevolution = Coevolution(found, chosen, algorithm)
    founders = gather_founders(sources, found, chosen)

    if resume_if_exists and out is not None and is_run(Path(out)):
        run = RunFolder(out)
        _check_same_run(run, found, chosen)
    else:
        run = RunFolder.create(None if out is None else Path(out), found, chosen, founders)
    with run.lock():
        latest = run.recover()
        budget = Budget.of(chosen, minutes)
        if not budget.spent_by(latest):
            run.config = run.config.model_copy(
                update={name: getattr(chosen, name) for name in FREE_SETTINGS}
            )
        advance(run, coevolution, latest, budget, where, observer or Observer(), callback)
    return run


def resume(
    path: str | Path | RunFolder,
    *,
    generations: int | None = None,
    ticks: int | None = None,
    minutes: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    cluster: str | Path | None = None,
    algorithm: Algorithm | None = None,
    callback: Callback | None = None,
    observer: Observer | None = None,
) -> RunFolder:
    """Carry a run on, exactly as if it had never stopped. `generations` and `ticks` are new totals.

    With `minutes` alone, a run that has already reached its total goes on past it.
    """
    run = RunFolder(path)
    where, budget = Where(workers, scheduler, cluster), Budget(generations, ticks, minutes)
    budget.check()
    if bool(label := run.config.algorithm) != (algorithm is not None):
        had = f"the algorithm {label}" if label else "no algorithm of its own"
        raise InputError(f"{run.path}: began with {had}; give sandbox.resume the same algorithm=")
    if run.config.screenshot_every:
        require_viewer()
    with run.lock():
        latest = run.recover()
        if generations is None and ticks is None:
            budget = _remaining(run.config, latest, minutes)
        elif not budget.spent_by(latest):
            totals = Layer("resume", {"generations": generations or 0, "ticks": ticks or 0})
            run.config = configure(run.game, [file_layer(run.game, run.config_path), totals])
        coevolution = Coevolution(run.game, run.config, algorithm)
        advance(run, coevolution, latest, budget, where, observer or Observer(), callback)
    return run


def _base_layer(game: Game, preset: str | None, sources: Sequence[Source]) -> Layer:
    """The preset; with none, the settings of the first run whose population is taken up."""
    runs = [source.run for source in sources if source.run is not None]
    if preset is not None or not runs:
        return file_layer(game, game.preset("default" if preset is None else preset))
    source, values = file_layer(game, runs[0].config_path)
    return Layer(source, {k: v for k, v in values.items() if k not in _NOT_INHERITED})


def _labelled(
    config: Config, layers: Sequence[Layer], algorithm: Algorithm | None, sources: Sequence[Source]
) -> Config:
    """With a record of what settings cannot hold. A label given with `--set` stands."""
    name = getattr(getattr(algorithm, "func", algorithm), "__name__", "custom")
    labels = {
        "algorithm": name if algorithm else "",
        "founders": ", ".join(s.name for s in sources),
    }
    by_hand = next(layer.values for layer in layers if layer.source == "--set")
    for key, how in (("algorithm", "algorithm= in Python"), ("founders", "--from")):
        if getattr(config, key) and not labels[key]:
            raise InputError(
                f"these settings have {key} = {getattr(config, key)!r}: give that with {how},"
                f" or do without it by --set {key}="
            )
    return config.model_copy(update={key: v for key, v in labels.items() if not by_hand.get(key)})


def _check_same_run(run: RunFolder, game: Game, asked: Config) -> None:
    if run.game.name != game.name:
        raise InputError(f"{run.path}: is a run of {run.game.name}, not {game.name}")
    if run.game != game:
        raise InputError(
            f"{run.path}: began with another version of {game.address}; go on with that version"
            " by resume, or choose another --out"
        )
    then = binding_settings(run.config)
    for name, now in binding_settings(asked).items():
        if then[name] != now and not (name == "founders" and _undated(then[name]) == _undated(now)):
            raise InputError(
                f"{run.path}: has {name} = {then[name]}, not {now}; choose another --out"
            )


def _undated(founders: str) -> str:
    """Their label, less the generation of each population, whose run may have gone on since."""
    return re.sub(r"(the population of .*?)@[0-9]+(?=, |$)", r"\1", founders)


def _remaining(config: Config, latest: Generation | None, minutes: float | None) -> Budget:
    budget = Budget.of(config, minutes)
    if minutes is None:
        return budget if any(budget) else Budget(USUAL_GENERATIONS, None, None)
    return Budget(None, None, minutes) if budget.spent_by(latest) else budget
