import json
import os
import signal
import subprocess
import sys

import pytest

import sandbox
from sandbox.teams import read_team
from tests.helpers import EVOPITCH


def test_evolve_shows_progress_and_its_closing_line_can_be_pasted(evopitch):
    status, out, err = evopitch("evolve quidditch --preset smoke --workers 1 --out 'my [b] $run'")
    assert status == 0 and "ETA" in err and "my [b] $run" in err
    status, out, _ = evopitch(out.splitlines()[-1].partition(": evopitch ")[2] + " --seconds 1")
    assert status == 0 and out.splitlines()[-1].startswith("Of 20: my [b] $run won")


@pytest.mark.parametrize("name", ["kiddie", "tag"])
def test_a_run_named_like_a_built_in_team_or_a_game_is_not_suggested_by_that_name(evopitch, name):
    assert f"./{name} ./{name}@0" in evopitch(f"evolve quidditch --preset smoke --out {name}")[1]


def test_ctrl_c_while_compiling_exits_at_once(tmp_path):
    cold = os.environ | {"EVOPITCH_CACHE": str(tmp_path)}
    with subprocess.Popen(
        [EVOPITCH, "play", "quidditch"], env=cold, stderr=subprocess.PIPE
    ) as process:
        assert b"Compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_resume_says_when_there_is_nothing_to_do(evopitch, smoke_run):
    status, out, _ = evopitch(f"resume {smoke_run.path}")
    assert status == 0 and "3 generations already" in out and "--generations 6" in out


def test_play_json_prints_a_line_a_game_and_nothing_else(evopitch):
    line = "play quidditch kiddie idle --games 2 --seed 5 --seconds 20 --set radar.noise=0 --json"
    status, out, _ = evopitch(line)
    options = {"games": 2, "seed": 5, "seconds": 20, "settings": {"radar.noise": 0}}
    expected = [vars(result) for result in sandbox.play("quidditch", "kiddie", "idle", **options)]
    for result in expected:
        del result["fitness"], result["agent_fitness"], result["level"]
    assert status == 0 and list(map(json.loads, out.splitlines())) == expected


def test_what_show_prints_is_a_team_file(evopitch, smoke_run, tmp_path):
    path = smoke_run.champion_path("players", 1)
    status, out, _ = evopitch(f"show {path}")
    (tmp_path / "shown.toml").write_text(out)
    assert status == 0 and read_team(tmp_path / "shown.toml") == read_team(path)
    assert out in evopitch(f"show {smoke_run.path}@1")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evolve quiditch", "did you mean quidditch"),
        ("evolve quidditch --preset smok", "did you mean smoke"),
        ("evolve quidditch --set populaton=5", "did you mean evolution.population"),
        ("evolve quidditch --set population", "write KEY=VALUE"),
        ("evolve quidditch --config none.toml", "none.toml: No such file"),
        ("evolve quidditch --generations 0", "at least 1"),
        ("evolve quidditch --minutes nan", "above 0"),
        ("resume nowhere", "nowhere: not a run"),
        ("play quidditch .", "has no config.toml"),
        ("play quidditch --games many", "--games"),
        ("show kidie", "did you mean kiddie"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(evopitch, tmp_path, line, message):
    status, out, err = evopitch(line)
    assert (status, out) == (2, "") and message in err
    assert not list(tmp_path.iterdir())


def test_help_loads_nothing_heavy():
    script = "import sys, sandbox.cli.app; print({'numba', 'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
