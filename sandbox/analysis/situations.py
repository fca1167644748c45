"""What agents sense in real matches, and in the rarer situations that those suggest."""

from collections.abc import Iterable

import numpy as np

from sandbox.brains.base import Situation
from sandbox.brains.tap import Listener, Tap
from sandbox.game import Game, Side, deal
from sandbox.match import Fixture, Match
from sandbox.signals import Kind, Rows, Sense

_SAMPLE_TICKS = 5  # neighbouring ticks are much alike
_ROWS = 16_384  # for a role: so many real ones at most, and so many made up
_TAILS = 0.25  # the shape of a beta distribution that draws the very least or greatest often
_STRETCHED_SHARE = 0.1
_MOST_DOUBLINGS = 4


def sensed_by_role(side: Side, fixtures: Iterable[Fixture]) -> dict[str, Rows]:
    """Samples of every sense of all who play one of a side's roles, for whichever team."""
    found: dict[str, list[Rows]] = {role: [] for role in side.members.values()}
    for fixture in fixtures:
        with Match(fixture) as match:
            samples = _sampled(match, fixture)
        for number, (seat, member) in enumerate(match.agents):
            if match.game.seats[seat].side is side:
                found[side.members[member]].append(samples[:, number].copy())
    return {role: np.concatenate(rows) for role, rows in found.items()}


def with_rare_situations(game: Game, sensed: Rows, seed: int) -> Rows:
    """Real rows, shuffled with copies in which half the senses have values from other moments."""
    rng = np.random.default_rng(seed)
    made_up = rng.choice(sensed, _ROWS)
    for sense in game.senses.by_name.values():
        slots = slice(sense.slot, sense.slot + sense.kind.width)
        changed = rng.random(_ROWS) < 0.5
        made_up[changed, slots] = _unusual(sense, sensed[:, slots], int(changed.sum()), rng)
    real = rng.choice(sensed, min(_ROWS, len(sensed)), replace=False)
    return rng.permutation(np.concatenate([real, made_up]))


def first_differences(original: Fixture, other: Fixture) -> list[tuple[str, Situation]]:
    """Each member that acts otherwise on the first tick when any does, and its situation."""
    latest: list[Rows] = []

    def keep(_tick: int, senses: Rows) -> None:
        latest[:] = [senses]

    with Match(original) as old, Match(other) as new:
        _tap(old, original, keep)
        while not (old.over or new.over):
            tick = old.tick
            old.step()
            new.step()
            differs = old.wiring.actions.view(np.int64) != new.wiring.actions.view(np.int64)
            if agents := np.flatnonzero(differs.any(axis=1)).tolist():
                return [
                    (old.agents[a].member, Situation(latest[0][a].copy(), old.seed, a, tick))
                    for a in agents
                ]
    return []


def _sampled(match: Match, fixture: Fixture) -> Rows:
    samples = []

    def sample(tick: int, senses: Rows) -> None:
        if tick % _SAMPLE_TICKS == 0:
            samples.append(senses.copy())

    _tap(match, fixture, sample)
    match.run()
    return np.array(samples)


def _tap(match: Match, fixture: Fixture, listener: Listener) -> None:
    for number, team in enumerate(deal(match.agents, fixture.teams)):
        match.set_brain(number, Tap(team.brain_of(match.agents[number].member), listener))


def _unusual(sense: Sense, values: Rows, count: int, rng: np.random.Generator) -> Rows:
    """Draws among distinct values, so that one seen once is as likely as one seen all the time."""
    sizes = np.square(values).sum(axis=1) if sense.kind is Kind.VECTOR else values[:, 0]
    _, ranked = np.unique(sizes, return_index=True)
    ranks = (rng.beta(_TAILS, _TAILS, count) * len(ranked)).astype(int)
    drawn = values[ranked[ranks.clip(max=len(ranked) - 1)]]
    if sense.kind is Kind.BOOLEAN:
        return drawn
    # Other games will go beyond the extremes of these.
    doublings = rng.integers(-_MOST_DOUBLINGS, _MOST_DOUBLINGS, (count, 1), endpoint=True)
    return np.where(rng.random((count, 1)) < _STRETCHED_SHARE, np.ldexp(drawn, doublings), drawn)
