import itertools
import random

import pytest
from deap import tools

import sandbox
from tests.helpers import files_in, smoke


def history(out, **tools_by_name):
    def mine(toolbox):
        for name, tool in tools_by_name.items():
            toolbox.register(name, tool)

    seen = []
    smoke(out, algorithm=mine, callback=seen.append, generations=2)
    return seen


def lexicase(toolbox):
    def evaluate(games):
        return [
            sum(game.result.stats[name][game.seat] for game in games) for name in ("grips", "bats")
        ]

    toolbox.register("evaluate", evaluate)
    toolbox.register("select", tools.selLexicase)


def test_the_callback_hears_every_game_and_every_birth(tmp_path):
    before, after = history(tmp_path)
    assert len(after.outcomes) == 24 and after.ticks_so_far == sum(
        result.ticks for generation in (before, after) for _, result in generation.outcomes
    )
    for team, (operator, parents) in zip(
        after.teams["players"], after.births["players"], strict=True
    ):
        assert len(parents) == (2 if operator in ("crossover", "trading") else 1)
        assert (
            operator not in ("elite", "reproduction") or team == before.teams["players"][parents[0]]
        )


@pytest.mark.parametrize("brain", ["push", "neat"])
def test_a_stock_deap_selection_chooses_the_parents(tmp_path, brain):
    def worst(toolbox):
        toolbox.register("select", lambda individuals, k: tools.selWorst(individuals, 1))

    seen = []
    smoke(tmp_path, algorithm=worst, callback=seen.append, generations=2, settings={"brain": brain})
    [parent] = {parent for birth in seen[1].births["players"][1:] for parent in birth.parents}
    assert seen[0].fitness["players"][parent] == min(seen[0].fitness["players"])


def test_variation_and_first_teams_can_be_replaced(tmp_path):
    def idle(team, *_):
        return (sandbox.load_team("quidditch", team.side, "idle"),)

    def usual(side):
        return sandbox.load_team("quidditch", side, {"players": "kiddie", "balls": "wild"}[side])

    _, after = history(tmp_path, team=usual, mutate=idle, mate=idle, trade=idle)
    for team, birth in zip(after.teams["players"], after.births["players"], strict=True):
        copied = birth.operator in ("elite", "reproduction")
        assert team == (usual("players") if copied else idle(team)[0])


def test_fitness_and_pools_can_be_replaced(tmp_path):
    def ladder(teams):
        return [[(a, b, a) for a, b in itertools.pairwise(teams)], [(0, 1, teams[-1])]]

    first, _ = history(tmp_path, pools=ladder, evaluate=len)
    assert first.fitness["players"] == [2, 3, 2, 2, 2, 2, 2, 1]


def test_an_algorithm_is_seeded_and_resumes_to_the_same_bytes(tmp_path):
    whole = smoke(tmp_path / "whole", algorithm=lexicase)
    random.seed()
    run = smoke(tmp_path / "run", algorithm=lexicase, generations=2, workers=2)
    with pytest.raises(sandbox.InputError, match="began with the algorithm lexicase"):
        sandbox.resume(run.path, generations=3)
    sandbox.resume(run.path, generations=3, algorithm=lexicase)
    assert files_in(run.path) == files_in(whole.path)
    with pytest.raises(sandbox.InputError, match="algorithm = 'lexicase'"):
        smoke(tmp_path / "again", config=run.config_path)


@pytest.mark.parametrize(
    ("tool", "cause"),
    [
        ({"selct": tools.selRandom}, "did you mean select"),
        ({"select": lambda individuals, k: []}, "select must return"),
        ({"mutate": lambda team: None}, "must return a Team"),
        ({"evaluate": lambda games: float("nan")}, "finite numbers"),
        ({"evaluate": lambda games: [1] * len(games)}, "as many numbers"),
        ({"pools": lambda teams: [[(0, 1, 0)]]}, "a game to each team"),
        ({"pools": lambda teams: [(0, 1, 0)]}, "each a list of games"),
    ],
)
def test_a_tool_that_misbehaves_is_named(tmp_path, tool, cause):
    with pytest.raises(sandbox.InputError, match=cause):
        history(tmp_path, **tool)


def test_a_tools_teams_get_the_runs_brain_settings_as_they_do_on_resuming(tmp_path):
    def built_in(toolbox):
        names = {"players": "kiddie", "balls": "wild"}
        toolbox.register("team", lambda side: sandbox.load_team("quidditch", side, names[side]))

    options = {"algorithm": built_in, "settings": {"push.steps": 2}}
    whole = smoke(tmp_path / "whole", generations=2, **options)
    run = smoke(tmp_path / "run", generations=1, **options)
    sandbox.resume(run.path, generations=2, workers=1, algorithm=built_in)
    assert files_in(run.path) == files_in(whole.path)
    with pytest.raises(sandbox.InputError, match="gave push brains, not neat"):
        smoke(tmp_path / "neat", algorithm=built_in, settings={"brain": "neat"})
