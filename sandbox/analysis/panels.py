"""Which charts a report has, with their captions."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sandbox.analysis.charts import Curve, chart
from sandbox.analysis.standings import Tournament
from sandbox.analysis.study import Study
from sandbox.seats import scoring_sides


class Panel(NamedTuple):
    title: str
    caption: str
    image: str


def tournament_panels(held: Tournament, colour: str) -> list[Panel]:
    panels = []
    for side, teams in held.sides.items():
        standings = [held.standings[team] for team in teams]
        x = [standing.generation or 0 for standing in standings]
        band = [s.low for s in standings], [s.high for s in standings]
        rating = chart([Curve(x, [s.rating for s in standings], colour, band=band)])
        fitness = chart([Curve(x, [s.fitness for s in standings], colour)])
        panels += [
            Panel(f"Rating of {side}", "With its 95% interval.", rating),
            Panel(f"Mean fitness of {side}", "In the tournament: the paper's figure 2.", fitness),
        ]
    return panels


def population_panels(studies: Sequence[Study], colours: Mapping[str, str]) -> list[Panel]:
    """Fitness, size and diversity of each side, for runs of one game."""
    game, panels = studies[0].run.game, []
    for side in game.sides:
        source = "" if side in scoring_sides(game) else ": the paper's figure 3"
        best = _curves(studies, f"{side}_best_fitness", colours)
        fitness = [curve._replace(faint=True) for curve in best]
        fitness += _curves(studies, f"{side}_mean_fitness", colours)
        size = _curves(studies, f"{side}_mean_size", colours)
        diversity = _curves(studies, f"{side}_diversity", colours)
        panels += _panel(f"Fitness of {side}", f"Mean, and best (pale){source}.", fitness, None)
        panels += _panel(f"Program size of {side}", "The population's mean.", size, 0)
        panels += _panel(f"Diversity of {side}", "From 0, all alike, to 1.", diversity, 0)
    for side in game.sides:
        lead = _curves(studies, f"{side}_benchmark_lead", colours)
        panels += _panel(f"Lead of {side}", "The champion's, over the built-in team.", lead, None)
    return panels


def play_panels(
    studies: Sequence[Study], colours: Mapping[str, str]
) -> tuple[list[Panel], list[str]]:
    """A chart for each of the game's events that happened, and the names of those that did not."""
    panels, never = [], []
    captions = {f"{event.tally}_per_game": event.help for event in studies[0].run.game.events}
    logged = (column for study in studies for row in study.log[-1:] for column in row)
    for column in dict.fromkeys([*captions, *(c for c in logged if c.endswith("_per_game"))]):
        name = column.removesuffix("_per_game").replace("_", " ")
        curves = _curves(studies, column, colours)
        if any(any(curve.y) for curve in curves):
            panels += _panel(name.capitalize(), captions.get(column, ""), curves, 0)
        elif curves:
            never.append(name)
    lengths = _curves(studies, "game_seconds", colours)
    caption = "In seconds. A longer game has more of everything."
    return panels + _panel("Time limit", caption, lengths, 0), never


def _panel(title: str, caption: str, curves: Sequence[Curve], floor: float | None) -> list[Panel]:
    """Nothing if no log has the column."""
    return [Panel(title, caption, chart(curves, floor))] if curves else []


def _curves(studies: Sequence[Study], column: str, colours: Mapping[str, str]) -> list[Curve]:
    curves = []
    for study in studies:
        if rows := [row for row in study.log if math.isfinite(row.get(column, math.nan))]:
            x, y = ([row[name] for row in rows] for name in ("generation", column))
            curves.append(Curve(x, y, colours[study.name]))
    return curves
