import collections
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.brains.base import Speciation
from sandbox.brains.neat import NeatSettings
from sandbox.evolution.breeding import Individual
from sandbox.evolution.species import Species, form_species, tournament_chances
from sandbox.seeds import seeded_globally
from sandbox.teams import Team

ON_A_LINE = Speciation(lambda a, b: abs(a - b), radius=1.0, most=3)


def judged(teams, fitness):
    return [Individual.judged(i, team, (fitness[i],)) for i, team in enumerate(teams)]


def teams_at(*places):
    """Teams of two genomes, which are numbers: their mean distance is that of the places."""
    return [Team("", "", "", NeatSettings(), {"a": 2 * place, "b": 0}) for place in places]


def test_the_fittest_found_species_and_the_last_species_takes_the_rest():
    teams = teams_at(0, 1, 2, 10, 20, 30)
    assert form_species(teams, [5, 4, 6, 3, 2, 1], ON_A_LINE) == [[2, 1], [0], [3, 4, 5]]


def test_forming_species_costs_a_few_distances_a_team():
    calls = itertools.count()
    strangers = Speciation(lambda a, b: 9 + next(calls), radius=1.0, most=5)
    form_species(teams_at(*range(1000)), [0.0] * 1000, strangers)
    assert next(calls) <= 1000 * 4 * 2


@given(st.lists(st.integers(-2, 2), min_size=1, max_size=5), st.integers(1, 3))
def test_chances_are_those_of_a_tournament(fitness, size):
    wins = [0.0] * len(fitness)
    for entrants in itertools.product(range(len(fitness)), repeat=size):
        wins[max(entrants, key=fitness.__getitem__)] += len(fitness) ** -size
    assert tournament_chances(fitness, size) == pytest.approx(wins)


@pytest.mark.parametrize("fitness", [-3.0, 0.0, 3.0])
def test_a_lone_team_breeds_as_much_as_a_crowd_that_is_no_fitter(fitness):
    species = Species(judged(teams_at(5, *[0] * 19), [fitness] * 20), ON_A_LINE, tournament=5)
    with seeded_globally(0):
        drawn = collections.Counter(species.parent().team.genomes["a"] for _ in range(1000))
    assert 430 < drawn[10] < 570


@pytest.mark.parametrize("tournament", [1, 1000])
def test_a_couple_is_of_one_species_with_the_fitter_first(tournament):
    places = [0, 0.5, 1, 10, 10.5, 11]
    species = Species(judged(teams_at(*places), places), ON_A_LINE, tournament)
    with seeded_globally(0):
        for first, second in (species.couple() for _ in range(100)):
            assert 0 <= first.team.genomes["a"] - second.team.genomes["a"] <= 2
