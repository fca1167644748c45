"""Where each run's champions are tested: the rules, and the levels."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.analysis.comparison.groups import written
from sandbox.analysis.comparison.runs import Run, listed
from sandbox.errors import InputError
from sandbox.files import flatten
from sandbox.game import LevelName
from sandbox.match import Fixture
from sandbox.seeds import derive_seed
from sandbox.series import arrange

type Levels = Sequence[LevelName | None]


class Grounds(NamedTuple):
    """For each run, the first of a series of games, whose teams are yet to be replaced."""

    test: Mapping[Run, Fixture]
    # For generalisation, and otherwise empty. Both have the run's own rules, so that only the
    # levels differ between them.
    training: Mapping[Run, Fixture]
    unseen: Mapping[Run, Fixture]
    changed: Mapping[str, Any]  # the rules of the test under which some run did not train
    is_common: bool


def find_grounds(
    runs: Sequence[Run],
    seed: int,
    seconds: float | None,
    config: str | Path | None,
    settings: Mapping[str, Any] | None,
    own_rules: bool,
    notes: list[str],
) -> Grounds:
    """As in `play`, the user must choose among rules that differ; or may let each keep its own."""
    game = runs[0].folder.game
    test = {run: arrange(game, [run.folder], seed, seconds, config, settings) for run in runs}
    rules = {run: _rules(fixture) for run, fixture in test.items()}
    first = rules[runs[0]]
    differing = [
        name for name in first if any(each[name] != first[name] for each in rules.values())
    ]
    if differing and not own_rules:
        raise _no_common_ground(rules, differing)
    if differing:
        notes.append(
            f"Each run played under its own {', '.join(differing)}, so a difference in score may"
            " come from the rules themselves, and not from what evolved under them."
        )
    for_training = {n: v for n, v in first.items() if n.startswith(game.training_settings)}
    usual = _rules(arrange(game, [], seed, seconds, None, None))
    changed = {
        name: value
        for name, value in first.items()
        if name not in differing
        and (name not in for_training or value != usual[name])
        and any(run.settings[name] != value for run in runs)
    }
    try:
        training, unseen = _home_grounds(test, for_training, notes)
    except InputError as error:  # such as a folder of training levels that has since moved
        training, unseen = {}, {}
        notes.append(f"Generalisation was not measured: {error}.")
    return Grounds(test, training, unseen, changed, not differing)


def _home_grounds(
    test: Mapping[Run, Fixture], for_training: Mapping[str, Any], notes: list[str]
) -> tuple[dict[Run, Fixture], dict[Run, Fixture]]:
    """Each run's training levels and the test's, if any run trained in a set of its own."""
    game = next(iter(test)).folder.game
    own = {run: run.folder.config.part(game.settings) for run in test}
    levels = {run: game.levels(rules, True) for run, rules in own.items()}
    seen = [run for run in test if _overlap(levels[run], test[run].levels)]
    if seen and any(level is not None for level in test[seen[0]].levels):
        notes.append(f"These trained in levels of the test, which favours them: {listed(seen)}.")
    # A set of levels is the same for training and for play; a stream of fresh ones is not.
    if not any(game.levels(own[r], False) == levels[r] != test[r].levels for r in test):
        return {}, {}
    unseen = {
        run: arrange(game, [run.folder], _own_seed(run, first), first.seconds, None, for_training)
        for run, first in test.items()
    }
    return {run: unseen[run]._replace(levels=levels[run]) for run in test}, unseen


def _own_seed(run: Run, first: Fixture) -> int:
    """On common seeds, the luck of the games would shift every gap alike, unseen by an interval."""
    return derive_seed(first.seed, "generalisation", run.seed) // 2  # leaves room for the series


def _overlap(ours: Levels, theirs: Levels) -> bool:
    if isinstance(ours, range) and isinstance(theirs, range):
        return max(ours.start, theirs.start) < min(ours.stop, theirs.stop)
    few, many = (theirs, ours) if isinstance(ours, range) else (ours, theirs)
    if isinstance(many, range):  # which would search all its length for anything but a number
        return any(isinstance(level, int) and level in many for level in few)
    return not set(few).isdisjoint(many)


def _rules(fixture: Fixture) -> dict[str, Any]:
    return flatten(fixture.settings.model_dump(mode="json"), fixture.game)


def _no_common_ground(rules: Mapping[Run, Mapping[str, Any]], names: Sequence[str]) -> InputError:
    name, first = names[0], next(iter(rules))
    other = next(run for run in rules if rules[run][name] != rules[first][name])
    return InputError(
        f"{first.name} has {name} = {written(rules[first][name])}, but {other.name} has"
        f" {written(rules[other][name])}; choose the rules of the test with"
        f" {' '.join(f'--set {each}=VALUE' for each in names)} or --config FILE,"
        " or test each run under its own with --own-rules"
    )
