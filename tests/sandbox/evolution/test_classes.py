"""A population for each class, lexicase selection and parsimony."""

import statistics

import pytest

from sandbox.errors import InputError
from tests.helpers import QUIDDITCH, smoke, team_of

ROLES = QUIDDITCH.sides["players"].members
CLASSES = {"evolution.classes": True, "fitness.by_class": True}
COPYING = {f"evolution.{name}": 0 for name in ("crossover", "mutation", "trading", "elites")}


def history(out, settings, **options):
    generations = []
    smoke(out, settings=settings, callback=generations.append, generations=2, **options)
    return generations


def test_a_class_is_judged_by_what_its_own_agents_earned(tmp_path):
    first, _ = history(tmp_path, CLASSES)
    earned = [
        result.agent_fitness[7 * seat + 6]
        for pairing, result in first.outcomes
        for seat in (0, 1)
        if pairing[seat] == (3,)
    ]
    assert first.classes["players"]["seeker"][3] == (pytest.approx(statistics.fmean(earned)),)
    assert list(first.classes["balls"]) == ["bludger", "snitch"]


def test_a_team_that_shares_its_seat_is_judged_whole_in_every_class(tmp_path):
    _, second = history(tmp_path, CLASSES | {"evolution.pools": "groups", "hall_of_fame.size": 1})
    for values in second.classes["players"].values():
        assert [value for (value,) in values] == second.fitness["players"]


def test_the_best_of_each_class_meet_in_one_child(tmp_path):
    first, second = history(tmp_path, CLASSES | {"evolution.elites": 1})
    best = {role: each.index(max(each)) for role, each in first.classes["players"].items()}
    assert len(set(best.values())) > 1
    assert second.teams["players"][0].genomes == {
        member: first.teams["players"][best[role]].genomes[member] for member, role in ROLES.items()
    }


def test_a_mutation_for_a_class_changes_that_class(tmp_path):
    settings = CLASSES | COPYING | {"evolution.mutation": 1, "evolution.reproduction": 0}
    _, second = history(tmp_path, settings | {"push.steering_share": 1}, start_from=["idle"] * 8)
    for team in second.teams["players"]:
        assert {ROLES[m] for m, size in team.sizes().items() if size > 1} == set(ROLES.values())


def test_lexicase_cases_are_the_trials_and_the_statistics_of_that_class(tmp_path):
    lexicase = {"evolution.selection": "Lexicase", "evolution.statistics": "passes, saves, bats"}
    hall = {"hall_of_fame.size": 2, "hall_of_fame.opponents": 3}
    first, second = history(tmp_path, CLASSES | lexicase | hall)
    counts = [
        {r: len(each[0]) for r, each in g.classes["players"].items()} for g in (first, second)
    ]
    assert counts == [
        {"chaser": 3, "beater": 2, "seeker": 1},
        {"chaser": 6, "beater": 5, "seeker": 4},
    ]


@pytest.mark.parametrize(("selection", "bred"), [("lexicase", True), ("tournament", False)])
def test_lexicase_breeds_from_a_specialist_that_tournaments_pass_over(tmp_path, selection, bred):
    juggler = "( quaffle move-as-fast-as-possible nearest-own-chaser throw )"
    passer = team_of("players", chaser2=juggler, chaser3=juggler)
    settings = COPYING | {"evolution.selection": selection, "evolution.tournament": 8}
    settings |= {"evolution.statistics": ["passes"] if bred else [], "schedule.first_seconds": 30}

    def against_idlers(toolbox):
        toolbox.register(
            "pools", lambda teams: [[(team, 7, team)] for team in teams[:7]] + [[(6, 7, 7)]]
        )

    founders = [passer, *["kiddie"] * 6, "idle"]
    first, second = history(tmp_path, settings, start_from=founders, algorithm=against_idlers)
    assert first.fitness["players"][0] < min(first.fitness["players"][1:7])
    assert any(parents == (0,) for _, parents in second.births["players"]) == bred


def test_parsimony_favours_the_smaller_of_two_parents(tmp_path):
    def mean_size(parsimony):
        chance = {"evolution.tournament": 1, "evolution.population": 60, "evolution.rivals": 1}
        settings = (
            COPYING | chance | {"evolution.parsimony": parsimony, "schedule.first_seconds": 0.1}
        )
        _, second = history(tmp_path / str(parsimony), settings)
        return statistics.fmean(sum(team.sizes().values()) for team in second.teams["players"])

    assert mean_size(1) < 0.95 * mean_size(0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"evolution.statistics": "saves"}, 'need selection = "lexicase"'),
        ({"evolution.statistics": "save", "evolution.selection": "lexicase"}, "did you mean saves"),
    ],
)
def test_statistics_that_would_do_nothing_are_refused(tmp_path, settings, cause):
    with pytest.raises(InputError, match=cause):
        smoke(tmp_path / "run", settings=settings)
    assert not (tmp_path / "run").exists()
