"""A report on runs, as one HTML file that needs nothing else."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from sandbox.analysis.charts import COLOURS
from sandbox.analysis.entrants import check_champions
from sandbox.analysis.heat_maps import heat_map
from sandbox.analysis.panels import play_panels, population_panels, tournament_panels
from sandbox.analysis.referee import Progress, Referee
from sandbox.analysis.round_robin import MAX_GAMES
from sandbox.analysis.standings import Tournament
from sandbox.analysis.study import Effort, Study, head_to_head, play_run, read_run
from sandbox.analysis.verdict import Verdict
from sandbox.clock import ticks_in
from sandbox.errors import InputError, check_range
from sandbox.evolution.executors import Where
from sandbox.evolution.folder import RunFolder
from sandbox.seeds import MAX_SEED
from worlds.writing import replacing

MAX_RUNS = len(COLOURS)

_SIGNATURE = b'<meta name="generator" content="Evopitch report">'


class Report(NamedTuple):
    path: Path
    verdicts: dict[str, list[Verdict]]  # by run; none if no games could be played


def report(
    *runs: str | Path | RunFolder,
    out: str | Path = "report.html",
    games: int | None = None,
    every: int | None = None,
    seed: int = 0,
    seconds: float | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Write a report on runs, finished or not. It replaces an earlier report, but no other file."""
    effort = Effort(games, every, seed, seconds, Referee(Where(workers), progress))
    studies = [read_run(run) for run in _distinct(runs)]
    _check(effort, studies, path := Path(out))
    with replacing(path) as partial:  # entered first, so that a bad place costs no games
        for study in studies:
            play_run(study, effort)
        partial.write_bytes(_page(studies, effort).encode(errors="replace"))
    return Report(path, {study.name: study.verdicts for study in studies})


def _distinct(runs: Sequence[str | Path | RunFolder]) -> list[RunFolder]:
    folders: dict[Path, RunFolder] = {}
    for run in runs:
        folder = run if isinstance(run, RunFolder) else RunFolder(run)
        folders.setdefault(folder.path.resolve(), folder)
    check_range("the number of runs in a report", len(folders), 1, MAX_RUNS)
    return list(folders.values())


def _check(effort: Effort, studies: Sequence[Study], path: Path) -> None:
    check_range("seed", effort.seed, 0, MAX_SEED - MAX_GAMES)
    if effort.games is not None:
        check_range("games", effort.games, 1, MAX_GAMES)
    if effort.seconds is not None:
        ticks_in(effort.seconds)
    for study in studies:
        check_champions(study.run, study.finished, effort.every)
    if path.is_file():
        with path.open("rb") as file:
            if (start := file.read(500)) and _SIGNATURE not in start:
                raise InputError(f"{path}: exists, and is not a report; choose another --out")


def _page(studies: Sequence[Study], effort: Effort) -> str:
    colours = {study.name: colour for study, colour in zip(studies, COLOURS, strict=False)}
    games = dict.fromkeys(study.run.game for study in studies)
    parts = [_part([s for s in studies if s.run.game == game], colours, effort) for game in games]
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("report.html").render(
        signature=_SIGNATURE.decode(),
        studies=studies,
        parts=parts,
        colours=colours,
        tournament_panels=tournament_panels,
        heat_map=heat_map,
    )


def _part(studies: Sequence[Study], colours: Mapping[str, str], effort: Effort) -> dict[str, Any]:
    """What the page shows of the runs of one game."""
    rivals = sum(bool(study.finished) for study in studies)
    meeting: Tournament | str | None = head_to_head(studies, effort) if rivals > 1 else None
    play, never = play_panels(studies, colours)
    settings = {name: [study.settings[name] for study in studies] for name in studies[0].settings}
    return {
        "game": studies[0].run.game.name,
        "studies": studies,
        "meeting": meeting,
        "differences": {n: v for n, v in settings.items() if v.count(v[0]) < len(v)},
        "population": population_panels(studies, colours),
        "play": play,
        "never": never,
    }
