"""`compare`: from run folders to statistics, tables and figures."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sandbox.analysis.comparison.budget import (
    Budget,
    asked_budget,
    common_budget,
    note_spending,
    reaching,
    whole_runs,
)
from sandbox.analysis.comparison.experiment import Experiment
from sandbox.analysis.comparison.grounds import find_grounds
from sandbox.analysis.comparison.groups import Group, form_groups, treatments, without_repeats
from sandbox.analysis.comparison.opponents import Panel, choose_panel
from sandbox.analysis.comparison.output import check_folder, write_comparison
from sandbox.analysis.comparison.results import Comparison, Conditions
from sandbox.analysis.comparison.runs import Run, listed, read_runs
from sandbox.analysis.comparison.trials import Trials, find_metric
from sandbox.analysis.entrants import runs_of
from sandbox.analysis.referee import Progress, Referee
from sandbox.analysis.round_robin import MAX_GAMES
from sandbox.errors import check_range
from sandbox.evolution.executors import Where
from sandbox.evolution.folder import RunFolder
from sandbox.game import IDLE
from sandbox.lookup import TeamSpec
from sandbox.seats import scoring_sides

MAX_POINTS = 1000


def compare(
    *runs: str | Path | RunFolder,
    out: str | Path | None = None,
    games: int = 30,
    points: int = 8,
    curve_games: int | None = None,
    ticks: int | None = None,
    generations: int | None = None,
    latest: bool = False,
    baseline: str | Path | RunFolder | None = None,
    ignore: Sequence[str] = (),
    metric: str | None = None,
    opponents: Sequence[TeamSpec] = (),
    neutrals: Sequence[TeamSpec] = (),
    seed: int = 0,
    seconds: float | None = None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    own_rules: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    cluster: str | Path | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Comparison:
    """Group runs by the settings that differ, and test their champions at an equal budget.

    Each champion plays `games` games against fixed opponents, on seeds from `seed` up. `out`
    names a folder for the tables and figures; without it nothing is written.
    """
    referee, notes = Referee(Where(workers, scheduler, cluster), progress), list[str]()
    curve_games = games if curve_games is None else curve_games
    check_range("games", games, 1, MAX_GAMES)
    check_range("curve games", curve_games, 1, MAX_GAMES)
    check_range("points", points, 0, MAX_POINTS)
    asked = asked_budget(ticks, generations, latest)
    groups, budget = _design(read_runs(runs, notes), asked, latest, ignore, baseline, notes)
    counted = [run for group in groups for run in group.runs]
    game = counted[0].folder.game
    measured, panel = find_metric(game, metric), choose_panel(game, opponents, neutrals)
    _note_acquaintance(panel, counted, notes)
    if idle := [side for side, teams in panel.items() if [t.name for t in teams] == [IDLE]]:
        notes.append(
            f"The {' and '.join(idle)} that champions meet are idle, which may not tell good ones"
            " from better. --opponent and --neutral take any team, such as a run not compared here."
        )
    grounds = find_grounds(counted, seed, seconds, config, settings, own_rules, notes)

    trials = Trials(game, panel, measured)
    experiment = Experiment(trials, grounds, budget)
    for side in scoring_sides(game):
        experiment.book_reference(side, games)
        for group in groups:
            experiment.book_finals(group, side, games)
            experiment.book_curves(group, side, curve_games, points)
    if out is not None:
        check_folder(Path(out), overwrite)  # first, so that a bad place costs no games
    played = trials.play(referee)

    conditions = Conditions(
        game=game.name,
        metric=measured.label,
        seeds=range(seed, seed + games),
        seconds=grounds.test[counted[0]].seconds,
        opponents={side: [team.name for team in teams] for side, teams in panel.items()},
        rules=grounds.changed,
        games=played,
    )
    found = experiment.outcomes(), experiment.curves(), experiment.references()
    comparison = Comparison(conditions, budget, groups, baseline is not None, *found, notes)
    if out is not None:
        write_comparison(comparison, Path(out), overwrite)
    return comparison


def _design(
    runs: Sequence[Run],
    asked: Budget | None,
    latest: bool,
    ignore: Sequence[str],
    baseline: str | Path | RunFolder | None,
    notes: list[str],
) -> tuple[list[Group], Budget]:
    treated = treatments(runs, ignore)
    runs = without_repeats(runs, treated, notes)
    if asked is not None:
        runs = reaching(runs, asked, notes)
    groups = form_groups(runs, treated, None if baseline is None else Path(baseline))
    budget = whole_runs(runs) if latest else asked or common_budget(groups, notes)
    note_spending(groups, budget, notes)
    return groups, budget


def _note_acquaintance(panel: Panel, runs: Sequence[Run], notes: list[str]) -> None:
    sources = {each.path.resolve() for teams in panel.values() for each in runs_of(teams)}
    if known := [run for run in runs if run.folder.path.resolve() in sources]:
        notes.append(f"These evolved beside an opponent, which may favour them: {listed(known)}.")
