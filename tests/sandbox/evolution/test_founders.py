import shutil

import pytest

import sandbox
from sandbox.evolution.loop import Observer
from tests.helpers import files_in, smoke


def first_generation(out, **options):
    seen = []
    run = smoke(out, generations=1, callback=seen.append, **options)
    return run, seen[0]


def test_a_run_takes_up_anothers_population_and_settings_with_changes(smoke_run, tmp_path):
    changes = {"radar.noise": 0.2}
    run, first = first_generation(tmp_path, preset=None, start_from=smoke_run, settings=changes)
    assert first.teams == smoke_run.latest_generation().teams
    assert (run.config.evolution.population, run.config.radar.noise) == (8, 0.2)
    assert run.config.founders == "the population of run@2"


def test_a_smaller_population_takes_the_fittest(smoke_run, tmp_path):
    _, first = first_generation(
        tmp_path, start_from=smoke_run, settings={"evolution.population": 3}
    )
    before = smoke_run.latest_generation()
    ranked = sorted(range(8), key=lambda team: -before.fitness["players"][team])
    assert first.teams["players"] == [before.teams["players"][i] for i in sorted(ranked[:3])]


def test_teams_found_their_side_and_a_side_with_none_is_random(smoke_run, tmp_path):
    mine = smoke_run.champion_path("players", 1)
    _, first = first_generation(tmp_path, start_from=["Kiddie", mine], settings={"push.steps": 50})
    assert [b.operator for b in first.births["players"]] == ["founder"] * 2 + ["mutation"] * 6
    assert {birth.operator for birth in first.births["balls"]} == {"random"}
    kiddie = first.teams["players"][0]
    assert kiddie.genomes == sandbox.load_team("quidditch", "players", "kiddie").genomes
    assert kiddie.settings.steps == 50


def test_a_run_stopped_at_once_resumes_without_its_source(smoke_run, tmp_path):
    class Stopper(Observer):
        def game_played(self, *_):
            raise KeyboardInterrupt

    source = shutil.copytree(smoke_run.path, tmp_path / "source")
    whole = smoke(tmp_path / "whole", start_from=[f"{source}@1", "wild"])
    with pytest.raises(KeyboardInterrupt):
        smoke(tmp_path / "run", start_from=[f"{source}@1", "wild"], observer=Stopper())
    shutil.rmtree(source)
    assert files_in(sandbox.resume(tmp_path / "run", workers=1).path) == files_in(whole.path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--from kidie", "did you mean kiddie"),
        ("--from pursuer", "is a team of tag"),
        ("--from kiddie --set brain=neat", "add --set brain=push"),
        ("--from kiddie " * 9, "do not fit"),
        ("--set founders=kiddie", "give that with --from"),
    ],
)
def test_founders_that_do_not_fit_are_refused(evopitch, tmp_path, options, cause):
    status, _, err = evopitch(f"evolve quidditch --preset smoke {options}")
    assert status == 2 and cause in err and not list(tmp_path.iterdir())


def test_the_same_line_needs_the_same_founders_though_their_run_has_gone_on(tmp_path):
    source = smoke(tmp_path / "source", generations=1)
    options = {"generations": 1, "resume_if_exists": True}
    smoke(tmp_path / "run", start_from=source, **options)
    smoke(tmp_path / "run", start_from=sandbox.resume(source.path, generations=2), **options)
    with pytest.raises(sandbox.InputError, match=r"has founders = .*, not kiddie"):
        smoke(tmp_path / "run", start_from="kiddie", **options)
