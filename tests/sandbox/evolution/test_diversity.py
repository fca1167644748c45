import dataclasses
import itertools
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.brains import KINDS
from sandbox.evolution.summary import diversity
from tests.helpers import QUIDDITCH, random_teams, team_of


def networks(*links):
    genome, idle = KINDS["neat"].read(QUIDDITCH, list(links)), team_of("balls")
    return dataclasses.replace(idle, brain="neat", genomes=dict.fromkeys(idle.genomes, genome))


@pytest.mark.parametrize(
    "team", [random_teams(0)[0], team_of("balls", "move"), networks("bias -> move.x 1"), networks()]
)
def test_copies_of_one_team_have_no_diversity(team):
    assert diversity([team] * 5) == 0


def test_teams_with_nothing_in_common_have_a_diversity_of_one():
    assert diversity([team_of("balls", text) for text in ("( 1 2 )", "( 2 1 )", "1", "2")]) == 1
    assert diversity([networks(f"bias -> move.{axis} 1") for axis in "xyz"]) == 1


def test_networks_that_differ_only_in_weights_are_half_alike():
    assert diversity([networks(f"bias -> move.x {weight}") for weight in (1, 2, 3)]) == 0.5


@given(st.lists(st.integers(0, 5), min_size=2, max_size=6))
@settings(max_examples=20)
def test_diversity_is_what_comparing_every_pair_of_teams_gives(seeds):
    teams, shares = [random_teams(seed)[2] for seed in seeds], []
    for member in teams[0].genomes:
        genes = [KINDS["push"].genes(team.genomes[member]) for team in teams]
        pairs = list(itertools.permutations(genes, 2))
        shares.append(sum(len(a - b) for a, b in pairs) / sum(len(a) for a, _ in pairs))
    assert diversity(teams) == pytest.approx(statistics.fmean(shares))


@pytest.mark.parametrize("side", ["players", "balls"])
def test_the_log_shows_diversity_falling_under_selection(smoke_run, side):
    first, *_, last = (row[f"{side}_diversity"] for row in smoke_run.log())
    assert 0 < last < first < 1
