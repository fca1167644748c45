import pytest

import sandbox
from sandbox.config import configure, file_layer
from tests.helpers import QUIDDITCH, files_in, smoke

ISLANDS = {"evolution.population": 12, "islands": {"count": 3, "interval": 2, "migrants": 1}}


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    generations = []
    run = smoke(tmp_path_factory.mktemp("islands"), settings=ISLANDS, callback=generations.append)
    return run, generations


def test_teams_play_only_those_of_their_own_island(history):
    for pairing, _ in (outcome for generation in history[1] for outcome in generation.outcomes):
        assert len({team // 4 for (team,) in pairing}) == 1


@pytest.mark.parametrize("side", ["players", "balls"])
def test_teams_breed_at_home_and_the_best_migrate_around_the_ring(history, side):
    _, (_, first, second) = history
    for generation, migrants in ((first, 0), (second, 3)):
        births = list(enumerate(generation.births[side]))
        assert sum(birth.operator == "migrant" for _, birth in births) == migrants
        for index, (operator, parents) in births:
            home = (index // 4 - (operator == "migrant")) % 3
            assert {parent // 4 for parent in parents} == {home}
            if operator == "migrant":
                assert first.fitness[side][parents[0]] == max(first.fitness[side][4 * home :][:4])
                assert generation.teams[side][index] == first.teams[side][parents[0]]


def test_islands_do_not_depend_on_workers_or_on_stopping(history, tmp_path):
    smoke(tmp_path, settings=ISLANDS, generations=2, workers=2)
    assert files_in(sandbox.resume(tmp_path, generations=3).path) == files_in(history[0].path)


def test_islands_share_out_a_population_that_does_not_divide(tmp_path):
    seen, settings = [], {"evolution.population": 11, "islands.count": 3}
    smoke(tmp_path, settings=settings, start_from="kiddie", generations=2, callback=seen.append)
    met = {(min(pairing), max(pairing)) for each in seen for pairing, _ in each.outcomes}
    assert len(seen[1].teams["players"]) == 11 and all(a // 4 == b // 4 for (a,), (b,) in met)


def test_islands_too_small_for_a_pool_are_refused(tmp_path):
    with pytest.raises(sandbox.InputError, match="an island of 2 teams"):
        smoke(tmp_path, settings={"islands.count": 4})


def test_the_paper_has_thirteen_nodes_of_twenty():
    config = configure(QUIDDITCH, [file_layer(QUIDDITCH, QUIDDITCH.preset("paper"))])
    assert (config.islands.count, config.evolution.population) == (13, 13 * 20)
