import itertools
import statistics

import sandbox
from sandbox.seeds import derive_seed
from tests.helpers import files_in, smoke

SEED = derive_seed(0, "benchmark")


def test_the_benchmark_is_what_play_gives_from_each_end(smoke_run):
    first = f"{smoke_run.path}@0"
    [home] = sandbox.play("quidditch", first, "kiddie", seed=SEED)
    [away] = sandbox.play("quidditch", "kiddie", first, seed=SEED + 1)
    own, other = (home.score[0] + away.score[1]) / 2, (home.score[1] + away.score[0]) / 2
    row = smoke_run.log()[0]
    assert (row["players_benchmark_score"], row["players_benchmark_lead"]) == (own, own - other)
    assert row["players_benchmark_wins"] == ((home.winner == 0) + (away.winner == 1)) / 2


def test_the_benchmark_is_on_levels_that_training_never_sees(tmp_path):
    settings = {"world.levels": "0-3", "benchmark.games": 4}
    run = sandbox.evolve("tag", preset="smoke", settings=settings, generations=1, out=tmp_path)
    results = sandbox.play("tag", run, games=4, seed=SEED)
    assert all(result.level > 3 for result in results)
    assert run.log()[0]["seekers_benchmark_score"] == statistics.fmean(r.score[0] for r in results)


def test_the_benchmark_comes_every_so_often_and_changes_no_champion(smoke_run, tmp_path):
    run = smoke(tmp_path, settings={"benchmark.every": 2})
    assert ["players_benchmark_lead" in row for row in run.log()] == [True, False, True]
    assert files_in(tmp_path / "champions") == files_in(smoke_run.path / "champions")
    ticks = [row["ticks"] for row in run.log()]
    assert [row["ticks_so_far"] for row in run.log()] == list(itertools.accumulate(ticks))


def test_a_budget_of_ticks_ends_with_the_generation_that_reaches_it(smoke_run, tmp_path):
    one, two, three = (row["ticks_so_far"] for row in smoke_run.log())
    assert smoke(tmp_path, ticks=one).generations == 1
    assert sandbox.resume(tmp_path).generations == 1
    assert sandbox.resume(tmp_path, ticks=two + 1).log() == smoke_run.log()
    assert sandbox.resume(tmp_path, ticks=three + 1).generations == 4
