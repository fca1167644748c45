import subprocess
import sys
from pathlib import Path

import pytest

import worlds


@pytest.fixture
def world(evopitch):
    return lambda line: evopitch(f"world {line}")


def test_it_writes_the_level_of_the_seed(world):
    status, out, _ = world("--seed 3 --rooms 4-6 --out new/a.json")
    assert status == 0 and "a.json: seed 3" in out
    assert worlds.read_level("new/a.json") == worlds.generate(3, (4, 6))


def test_a_level_does_not_depend_on_how_many_were_asked_for(world):
    assert world("--seed 5 --count 3 --out set")[0] == world("--seed 6 --out one.json")[0] == 0
    assert sorted(path.name for path in Path("set").iterdir()) == ["5.json", "6.json", "7.json"]
    assert Path("set/6.json").read_bytes() == Path("one.json").read_bytes()
    assert world("--seed 5 --count 4 --out set")[0] == 0


def test_it_takes_templates_and_exports_the_pitch(world):
    Path("t.toml").write_text("format = 1\nbuilt_in_rooms = false\nrooms.den.size = [8, 8]")
    assert world("--templates t.toml --out a.json")[0] == world("--pitch --out p.urdf")[0] == 0
    assert {room.kind for room in worlds.read_level("a.json").rooms} == {"den"}


def test_it_replaces_a_file_only_by_force(world):
    Path("a.json").write_text("mine")
    status, _, err = world("--out a.json")
    assert status == 2 and "--force" in err and Path("a.json").read_text() == "mine"
    assert world("--out a.json/b.json")[0] == 2
    assert world("--out a.json --force")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--out a.obj", "must end in one of"),
        ("--out a.json --rooms 10001", "rooms must be"),
        ("--out a.json --seed -1", "seed must be"),
        ("--out a.json --templates none.toml", "none.toml: No such file"),
        ("--out a.json --pitch --seed 0", "one pitch"),
        ("--out a.png --count 2", "names a folder"),
        ("--out set --count 0", "--count must be"),
        (f"--out set --count 2 --seed {worlds.MAX_SEED}", "--seed must be"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(world, tmp_path, line, cause):
    status, out, err = world(line)
    assert (status, out) == (2, "") and cause in err and not any(tmp_path.iterdir())


def test_it_does_not_load_numba(tmp_path):
    code = "import sys; sys.modules['numba'] = None; from sandbox.cli.app import main; main()"
    subprocess.run([sys.executable, "-c", code, "world", "--out", tmp_path / "a.json"], check=True)
