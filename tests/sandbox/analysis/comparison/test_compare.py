import csv
import shutil
import statistics
import tomllib
import warnings

import pytest
import tomli_w

import sandbox
from sandbox import InputError
from sandbox.analysis import referee
from sandbox.analysis.comparison import trials
from sandbox.analysis.comparison.groups import Group
from sandbox.analysis.comparison.legend import label
from tests.helpers import TAG, files_in

QUICK = {"games": 2, "seconds": 1, "points": 0, "workers": 1}
IDLE = {"evolution.elites": 0}  # a treatment, for runs whose champion is replaced by `idle`


@pytest.fixture(scope="module")
def tag_run(tmp_path_factory):
    settings = {"world.rooms": 4, "teams.seekers": 2, "teams.runners": 2, "world.levels": "0-1"}
    out = tmp_path_factory.mktemp("tag") / "run"
    return sandbox.evolve("tag", preset="smoke", settings=settings, out=out, workers=1)


@pytest.fixture
def copy(smoke_run, tmp_path, monkeypatch):
    """Makes a run with other settings, other ticks in each generation, or a built-in champion."""
    monkeypatch.chdir(tmp_path)

    def make(name, seed, settings=None, ticks=(100, 100, 100), team=None, source=smoke_run):
        path = shutil.copytree(source.path, tmp_path / name)
        config = tomllib.loads((path / "config.toml").read_text()) | {"seed": seed}
        for key, value in (settings or {}).items():
            section, _, leaf = key.rpartition(".")
            (config[section] if section else config)[leaf] = value
        (path / "config.toml").write_text(tomli_w.dumps(config))
        rows = "".join(f"{number},{spent}\n" for number, spent in enumerate(ticks))
        (path / "generations.csv").write_text(f"generation,ticks\n{rows}")
        for number in range(len(ticks), 3):
            shutil.rmtree(path / "champions" / f"{number:04d}")
        for file in path.glob("champions/*/players.toml") if team else ():
            sandbox.load_team("quidditch", "players", team).save(file)
        return name

    return make


def compare(*runs, **options):
    return sandbox.compare(*runs, **QUICK | options)


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def notes(found):
    return " ".join(found.notes)


def test_only_treatments_make_groups(copy):
    free = {"generations": 9, "ticks": 900, "screenshot_every": 2, "benchmark.games": 1}
    runs = copy("a", 1), copy("b", 2, free), copy("c", 1, IDLE)
    found = compare(*runs)
    assert [(group.settings, len(group.runs)) for group in found.groups] == [
        ({"evolution.elites": 0}, 1),
        ({"evolution.elites": 1}, 2),
    ]
    assert "Unfinished: b" in notes(found)
    assert len(compare(*runs, ignore=["evolution"]).groups) == 1


def test_a_repeated_seed_counts_once_and_the_longest_run_stands(copy):
    found = compare(copy("a", 1, ticks=[100]), copy("b", 1), copy("c", 2), "c", "./c")
    assert [outcome.run for outcome in found.outcomes] == ["b", "c"]
    assert "repeating a seed within a group: a" in notes(found)


def test_runs_of_like_cost_are_compared_at_their_last_generation(copy):
    found = compare(copy("a", 1), copy("b", 1, IDLE, ticks=[101] * 3))
    assert found.budget == ("generations", 3)
    assert {outcome.generation for outcome in found.outcomes} == {2}


def test_a_costlier_treatment_gets_no_more_ticks(copy):
    runs = copy("a", 1), copy("b", 1, IDLE, ticks=[150] * 3)
    found = compare(*runs)
    assert found.budget == ("ticks", 300)
    assert {outcome.run: outcome.generation for outcome in found.outcomes} == {"a": 2, "b": 1}
    assert "spent 1.50 times the ticks" in notes(compare(*runs, generations=3))


def test_runs_that_were_given_one_budget_are_compared_at_it(copy):
    found = compare(copy("a", 1, {"ticks": 250}), copy("b", 2, {"ticks": 250}, ticks=[80, 80, 95]))
    assert found.budget == ("ticks", 250)
    assert [outcome.ticks for outcome in found.outcomes] == [200, 160]


def test_a_short_run_lowers_the_budget_or_is_left_out_but_never_silently(copy):
    runs = copy("a", 1), copy("b", 2, ticks=[100]), copy("c", 3, ticks=[])
    found = compare(*runs)
    assert found.budget == ("ticks", 100) and "all that b has spent" in notes(found)
    assert "no finished generation: c" in notes(found)
    found = compare(*runs, ticks=250)
    assert [(outcome.run, outcome.ticks) for outcome in found.outcomes] == [("a", 200)]
    assert "not reaching 250 ticks: b" in notes(found)


def test_with_latest_each_run_counts_to_its_own_end(copy):
    found = compare(copy("a", 1), copy("b", 2, IDLE, ticks=[100, 70]), latest=True, points=2)
    assert sorted(outcome.ticks for outcome in found.outcomes) == [170, 300]
    assert "the latest generation of each" in str(found) and "1.76 times" in notes(found)
    assert {point.spent for point in found.curves if point.unit == "generations"} == {1, 2, 3}


def test_a_generation_that_is_still_being_written_is_left_out(copy, tmp_path):
    copy("a", 1)
    (tmp_path / "a/generations.csv").write_text("generation,ticks\n0,100\n1,100\n2,1")
    assert compare("a").budget == ("generations", 2)


def test_a_run_without_its_log_is_compared_by_generations(copy, tmp_path):
    runs = copy("a", 1), copy("b", 2)
    (tmp_path / "b/generations.csv").unlink()
    found = compare(*runs, points=2)
    assert found.budget == ("generations", 3)
    assert {point.unit for point in found.curves} == {"generations"}
    with pytest.raises(InputError, match=r"b: generations\.csv does not have"):
        compare(*runs, ticks=100)


def test_a_score_is_what_play_gives_with_the_ends_swapped(copy):
    found = compare(copy("a", 1, team="kiddie"), opponents=["idle"], seed=5, seconds=20)
    (home,) = sandbox.play("quidditch", "a", "idle", seed=5, seconds=20, workers=1)
    (away,) = sandbox.play("quidditch", "idle", "a", seed=6, seconds=20, workers=1)
    leads = home.score[0] - home.score[1], away.score[1] - away.score[0]
    assert found.values("A", "players") == {1: statistics.fmean(leads)} and min(leads) > 0


def test_a_real_difference_is_found_among_sixty_runs_with_one_executor(copy, monkeypatch):
    opened, open_executor = [], referee.open_executor
    monkeypatch.setattr(referee, "open_executor", lambda *a: opened.append(a) or open_executor(*a))
    runs = [copy(f"good-{seed}", seed, team="kiddie") for seed in range(30)]
    runs += [copy(f"bad-{seed}", seed, IDLE, team="idle") for seed in range(30)]
    (contrast,) = compare(*runs, opponents=["idle"], games=1, seconds=20).contrasts
    assert contrast[2:6] == ("B", "A", 30, 30) and contrast.test == "Wilcoxon signed-rank"
    assert contrast.significant and contrast.a12 == 1 and len(opened) == 1


def test_a_baseline_is_the_only_group_that_others_are_tested_against(copy):
    runs = [copy(f"{n}-{s}", s, {"evolution.elites": n}) for n in range(3) for s in range(2)]
    assert len(compare(*runs).contrasts) == 3
    found = compare(*runs, baseline="2-0")
    assert found.groups[0].settings == {"evolution.elites": 2}
    assert [(each.first, each.second) for each in found.contrasts] == [("B", "A"), ("C", "A")]
    assert "Too few runs" in notes(found) and "7 seeds that the groups share" in notes(found)


def test_every_point_of_a_curve_has_every_run_and_the_last_is_the_final_score(copy):
    runs = copy("a", 1), copy("b", 2, ticks=[50, 100, 200])
    found = compare(*runs, points=3, ticks=300, metric="fitness")
    curve = [point for point in found.curves if point.unit == "ticks"]
    assert [point.spent for point in curve] == [100, 200, 300]
    assert {point.estimate.runs for point in found.curves} == {2}
    assert curve[-1].estimate == found.estimate("A", "players")


def test_rules_that_differ_need_a_stated_common_ground(copy):
    runs = copy("a", 1, {"radar.noise": 0.0}), copy("b", 1, {"radar.noise": 0.5})
    with pytest.raises(InputError, match=r"--set radar\.noise=VALUE .* --own-rules"):
        compare(*runs)
    found = compare(*runs, settings={"radar.noise": 0.5})
    assert found.conditions.rules == {"radar.noise": 0.5} and len(found.groups) == 2
    found = compare(*runs, own_rules=True)
    assert "its own radar.noise" in notes(found) and not found.references


def test_generalisation_plays_a_runs_own_levels_and_unseen_ones(copy, tag_run, monkeypatch):
    played, play = [], trials.Fixture.play
    monkeypatch.setattr(trials.Fixture, "play", lambda f: played.append(f.level) or play(f))
    runs = copy("a", 1, source=tag_run), copy("b", 1, {"world.levels": "7"}, source=tag_run)
    found = compare(*runs, metric="fitness")
    assert {level for level in played if level < 10**12} == {0, 1, 7}
    assert found.sides == ["seekers", "runners"]
    for each in (outcome.measures for outcome in found.outcomes):
        assert each["gap"] == each["training"] - each["unseen"]
    found = compare(*runs, settings={"world.levels": "5-9"})
    assert "trained in levels of the test, which favours them: b" in notes(found)


def test_a_champion_that_never_trained_has_no_net_gap(copy, tag_run, tmp_path):
    copy("a", 1, source=tag_run)
    sandbox.load_team("tag", "seekers", "pursuer").save(tmp_path / "a/champions/0002/seekers.toml")
    measures = compare("a", metric="fitness", seconds=5).outcomes[0].measures
    assert measures["gap"] != 0 and measures["net_gap"] == 0


def test_training_levels_that_have_moved_cost_only_the_gap(copy, tag_run):
    found = compare(copy("a", 1, {"world.levels": "gone"}, source=tag_run))
    assert found.measures == ["score"] and "Generalisation was not measured" in notes(found)


def test_a_game_with_one_scoring_seat_is_measured_in_points(copy, tag_run, monkeypatch):
    seekers, runners = TAG.seats
    monkeypatch.setitem(vars(TAG), "seats", (seekers._replace(scores=False), runners))
    found = compare(copy("a", 1, source=tag_run), neutrals=["idle"])
    assert found.sides == ["runners"] and found.values("A", "runners") == {1: 2}
    with pytest.raises(InputError, match="one seat that scores"):
        compare("a", metric="wins")


def test_the_command_writes_tables_and_figures_in_which_names_stay_text(
    copy, tag_run, evopitch, tmp_path
):
    (tmp_path / (levels := "$\\frac{$ 水")).mkdir()
    assert evopitch(f"world --rooms 4 --out '{levels}/0.json'")[0] == 0
    copy("=1+1", 1, source=tag_run), copy("@b", 2, source=tag_run)
    copy("c,\n", 1, {"world.levels": str(tmp_path / levels)}, source=tag_run)
    with warnings.catch_warnings(action="error"):
        status, out, _ = evopitch("compare =1+1 @b 'c,\n' --games 1 --seconds 1 --workers 1")
    files = files_in(folder := tmp_path / "comparison")
    assert status == 0 and files["summary.txt"].decode() == out and "too few runs" in out
    assert {row["run"] for row in rows_of(folder / "runs.csv")} == {"'=1+1", "'@b", "c,\n"}
    cells = {c for path in folder.glob("*.csv") for row in rows_of(path) for c in row.values()}
    assert "" in cells and not {"nan", "None"} & cells
    figures = [data for name, data in files.items() if name.endswith(".pdf")]
    assert len(figures) == 5 and all(b"/Type3" not in data for data in figures)


def test_a_long_label_says_what_it_leaves_out():
    text = label(Group("A", {f"section.setting_{n}": n for n in range(20)}, []))
    assert text.startswith("A: section.setting_0=0, ") and text.endswith(" and 17 more")


def test_an_earlier_comparison_is_replaced_but_no_other_file(copy, tmp_path):
    compare(copy("a", 1), out="out", points=2)
    (tmp_path / "out/mine.txt").write_text("mine")
    compare("a", out="out")
    first = files_in(tmp_path / "out")
    assert set(first) == {"summary.txt", "groups.csv", "runs.csv", "scores.pdf", "mine.txt"}
    (tmp_path / "out/runs.csv").write_text("edited")
    with pytest.raises(InputError, match=r"runs\.csv: exists"):
        compare("a", out="out", progress=lambda *_: pytest.fail("a game was played"))
    compare("a", out="out", overwrite=True, workers=2)
    assert files_in(tmp_path / "out") == first


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("nowhere", "no such folder"),
        ("tag", "one game at a time"),
        ("--games 0", "games must be from 1"),
        ("--ticks 5 --generations 1", "only one of"),
        ("--ticks 5", "no champion within 5 ticks"),
        ("--generations 4", "no run has reached 4 generations"),
        ("--ignore elites", "did you mean evolution.elites"),
        ("--metric goals", "unknown metric"),
        ("--opponent nobody", "unknown team"),
        ("--baseline tag", "not one of the runs"),
        ("--out a/config.toml", "is a file"),
    ],
)
def test_bad_input_is_refused_with_its_cause(copy, tag_run, evopitch, options, cause):
    copy("a", 1), copy("tag", 1, source=tag_run)
    status, out, error = evopitch(f"compare a {options}")
    assert (status, out) == (2, "") and cause in error


def test_the_result_prints_its_tables_and_refuses_a_name_that_it_lacks(copy):
    found = compare(copy("a", 1))
    assert isinstance(found, sandbox.Comparison)
    assert "Final score: lead a game" in str(found)
    for names in (("B", "players"), ("A", "player"), ("A", "players", "gap")):
        with pytest.raises(InputError, match="unknown"):
            found.estimate(*names)


def test_a_note_says_when_the_only_opponent_is_idle(copy):
    run = copy("a", 1)
    assert "players that champions meet are idle" in notes(compare(run, opponents=["idle"]))
    assert "are idle" not in notes(compare(run))
