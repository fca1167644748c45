import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import sandbox
from sandbox import trust
from sandbox.analysis.heat import track
from sandbox.series import arrange
from sandbox.shipping import reading_copies
from tests.helpers import files_in, requires_viewer

REACH = Path(__file__).parents[2] / "examples" / "reach.py"
SMOKE = {"preset": "smoke", "workers": 1}


def brake(senses):
    return {"move": senses["area"] - senses["my-velocity"]}


def edited(path, *changes):
    text = REACH.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    Path(path).write_text(text)
    return path


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return sandbox.evolve(REACH, out=tmp_path_factory.mktemp("reach") / "run", **SMOKE)


def test_the_example_is_short():
    assert len(REACH.read_text().splitlines()) < 100


@pytest.mark.parametrize(("brain", "generations"), [("push", 4), ("neat", 8)])
def test_every_brain_learns_to_brake_in_the_area(brain, generations):
    settings = {"brain": brain, "evolution.rivals": 1}
    run = sandbox.evolve(REACH, settings=settings, generations=generations, out="run", workers=1)
    first, last = (
        np.mean([result.score for result in sandbox.play(REACH, team, games=10, workers=1)])
        for team in ("run@0", run)
    )
    assert last > 2 * first
    assert last > 50


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("resume {run} --generations 4 --workers 2", "has 4 generations"),
        ("play {game} {run} --games 2 --workers 2", "scored in"),
        ("play {game} idle --json", '"ticks": 160'),
        ("show {run} --simplify", 'game = "reach"'),
        ("show {run}/champions/0001/skaters.toml", "skater = "),
        ("show idle --game {game}", 'game = "reach"'),
        ("tournament {run} --games 2 --workers 1", "6 games"),
        ("tournament idle {run} --games 2 --workers 1", "4 games"),
        ("report {run} --games 2 --seconds 1 --workers 1", "the built-in idle"),
        pytest.param(
            "watch {run} --screenshot a.png --size 160x90", "a.png", marks=requires_viewer
        ),
        ("evolve {game} --from {run} --generations 1 --workers 1", "1 generation"),
        ("evolve {game} --preset paper --set evolution.population=3 --generations 1", "reach-1"),
    ],
)
def test_each_command_takes_a_game_from_a_file(evopitch, run, line, expected):
    shutil.copytree(run.path, "moved")
    status, output, errors = evopitch(line.format(run="moved", game=REACH))
    assert status == 0, errors
    assert expected in output


def test_runs_of_one_file_can_be_compared(evopitch, run):
    sandbox.evolve(REACH, settings={"brain": "neat"}, out="neat", **SMOKE)
    status, output, errors = evopitch(f"compare {run.path} neat --games 2 --workers 1")
    assert status == 0, errors
    assert "neat" in output


def test_a_lone_seat_wins_by_scoring_and_is_rated_by_its_score():
    assert [sandbox.play(REACH, team)[0].winner for team in (brake, "idle")] == [0, None]
    held = sandbox.tournament(REACH, "idle", brake, games=8, workers=1)
    assert held.record(1, 0) == (8, 0, 0)
    assert held.standings[1].rating > held.standings[0].rating
    with pytest.raises(sandbox.InputError, match="2 or more teams"):
        sandbox.tournament(REACH, brake)


def test_the_marked_area_is_in_the_replay():
    disc = sandbox.record(REACH, settings={"radius": 3}, seconds=1).scene.ground[-1]
    assert np.hypot(*np.transpose(disc.strip)) == pytest.approx(3, abs=0.01)


def test_editing_the_file_changes_no_run_that_has_begun():
    whole = sandbox.evolve(edited("mine.py"), out="whole", **SMOKE)
    sandbox.evolve("mine.py", out="halted", generations=1, **SMOKE)
    before = sandbox.play("mine.py", brake)
    edited("mine.py", ("THRUST = 300", "THRUST = 30"))
    assert sandbox.play("mine.py", brake) != before
    assert files_in(sandbox.resume("halted", generations=3, workers=2).path) == files_in(whole.path)
    with pytest.raises(sandbox.InputError, match="another version of"):
        sandbox.evolve("mine.py", out="halted", resume_if_exists=True, **SMOKE)


def test_editing_a_runs_own_copy_is_refused_and_then_warned_of(run, caplog):
    shutil.copytree(run.path, "run")
    edited("run/game.py", ("THRUST = 300", "THRUST = 301"))
    with pytest.raises(sandbox.InputError, match="not run before"):
        sandbox.resume("run", generations=4, workers=1)
    sandbox.find_game("run/game.py")
    sandbox.resume("run", generations=4, workers=1)
    assert "This run began with rules reach 1 (" in caplog.text


def test_runs_of_different_files_meet_only_in_one_that_is_named(run):
    sandbox.evolve(edited("mine.py", ("= 300", "= 302")), out="other", **SMOKE)
    with pytest.raises(sandbox.InputError, match="differ; name the one"):
        sandbox.tournament(run, "other")
    assert len(sandbox.tournament("mine.py", run, "other", games=1, workers=1).standings) == 2


@pytest.mark.parametrize(
    "command",
    ["show", "resume", "report", "tournament", pytest.param("watch", marks=requires_viewer)],
)
def test_a_strangers_run_runs_no_code_until_its_file_is_named(evopitch, run, command):
    shutil.copytree(run.path, "theirs")
    edited("theirs/game.py", ("THRUST = 300", f"THRUST = 300; open('ran', 'w')  # {command}"))
    status, _, errors = evopitch(f"{command} theirs" + " --screenshot a.png" * (command == "watch"))
    assert (status, "evopitch check theirs/game.py" in errors) == (2, True)
    assert evopitch(f"play {REACH} theirs")[0] == 0
    assert not Path("ran").exists()


def test_trust_outlasts_the_process(run, monkeypatch):
    monkeypatch.setattr(trust, "_named", set())
    assert sandbox.RunFolder(run.path).game == sandbox.find_game(REACH)


@pytest.mark.parametrize("file", ["config.toml", "champions/0002/skaters.toml"])
def test_no_file_can_name_code_to_run(evopitch, run, file):
    shutil.copytree(run.path, "theirs")
    Path("theirs/game.py").unlink()
    code = Path("code.py").absolute()
    code.write_text("GAME = open('ran', 'w')")
    path = Path("theirs", file)
    path.write_text(path.read_text().replace('"reach"', f'"{code}"'))
    assert evopitch(f"play {REACH} theirs")[0] == evopitch("show theirs")[0] == 2
    assert not Path("ran").exists()


def test_a_run_keeps_the_teams_beside_the_file(run):
    Path("mine/teams/skaters").mkdir(parents=True)
    run.champion("skaters").save("mine/teams/skaters/pro.toml")
    edited("mine.py", ('"skater"})', '"skater"}, default_team="pro")'))
    sandbox.evolve("mine.py", out="run", **SMOKE)
    shutil.rmtree("mine")
    assert sandbox.play("run/game.py") == sandbox.play(REACH, run)
    assert sandbox.tournament("run", "pro", games=1, workers=1).standings[1].name == "pro"


def test_a_plain_game_has_gravity_a_floor_a_clock_and_a_way_out():
    floor = "self.add_body(plain.Shape(plain.Form.FLOOR, (0, 0, 0), 0), at=(0, 0, 0))"
    edited(
        "mine.py",
        ("    def set_up", "    gravity = 9.8\n\n    def set_up"),
        ("np.sin(bearing), 0.4", "np.sin(bearing), 3"),
        ("self.mark(", f"{floor}; self.mark("),
        ("return False", "self.out[0] = self.tick == 60"),
    )
    env, steps = sandbox.env.parallel_env("mine.py"), []
    env.reset(seed=0)
    while env.agents:
        steps.append(env.step({"skater_0": [0, 0, 0]}))
    assert (len(steps), steps[-1][2]) == (60, {"skater_0": True})
    assert env.match.rules.position[0, 2] == pytest.approx(0.4, abs=0.05)


def test_a_worker_reads_the_copy_that_was_sent_to_it():
    fixture = arrange(sandbox.find_game(edited("mine.py")), [], 0, 1, None, None)
    assert fixture.game == str(Path("mine.py").absolute())
    with reading_copies({fixture.game: Path("mine.py").rename("sent")}):
        assert sandbox.find_game(fixture.game).address == fixture.game


def test_a_fresh_process_can_play_a_fixture_that_it_is_sent():
    fixture = arrange(sandbox.find_game(REACH), [lambda s: {"move": s["area"]}], 0, 4, None, None)
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).play())"
    said = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(fixture))
    assert said.decode().strip() == str(fixture.play())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("THRUST = 300", "THRUST = = 300", "SyntaxError"),
        ("THRUST = 300", "THRUST = 300 / 0", "ZeroDivisionError"),
        ("self.score[0] += 1", "self.scor[0] += 1", "AttributeError: 'Reach' object"),
        ("self.score[0] += 1", "self.velocity[0] *= 0.5", "read-only"),
        ("self.mark(centre", "self.mark(center", "TypeError"),
        ('actions, "move"', 'actions, "moev"', "did you mean move?"),
        ("[0.05 / (1 + self.nearest)]", "[self.near]", "AttributeError"),
    ],
)
def test_an_error_in_the_file_shows_its_line(evopitch, old, new, cause):
    lines = Path(edited("mine.py", (old, new))).read_text().splitlines()
    number, line = next((n, line) for n, line in enumerate(lines, 1) if new in line)
    Path("go.py").write_text("policy = lambda senses: {'move': senses['area']}")
    status, _, errors = evopitch("play mine.py go.py --games 4 --workers 2")
    assert status == 2
    assert f"mine.py, line {number}: " in errors
    assert cause in errors
    assert line.strip() in errors


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("GAME =", "game =", "defines GAME"),
        ('name="reach"', 'name="tag"', "is an installed game"),
        ('name="reach"', 'name="reach.py"', "lower-case letters"),
        ("def referee", "def refree", "needs a method called referee"),
        ('"skater"})),)', '"skater"}), scores=False),)', "a seat that scores"),
        ("radius: float", "seed: int = 0\n    radius: float", "seed is one of evolve's"),
        ("return self.velocity[me]", "return 1.0", "my_velocity is declared a vector"),
    ],
)
def test_a_bad_declaration_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(sandbox.InputError, match=cause):
        sandbox.play(edited("mine.py", (old, new)), brake)


def test_a_game_needs_no_vector_sense():
    scalars = [("Kind.VECTOR, scale", "Kind.FLOAT, scale"), ("velocity[me]", "velocity[me, 0]")]
    edited("mine.py", *scalars, ("-self.position[me] * LEVEL", "-self.position[me, 0]"))
    assert sandbox.check_game("mine.py")


def test_assigning_to_an_array_of_the_match_fills_it():
    edited(
        "mine.py",
        ("self.force[0] = ", "self.force = "),
        ("self.score[0] += 1", "self.score = self.score + 1"),
        ("self.rewards[0] += 1", "self.rewards = self.rewards + 1"),
    )
    assert sandbox.play("mine.py", brake) == sandbox.play(REACH, brake)


def test_an_agent_that_is_out_acts_no_more_than_in_the_environment():
    edited("mine.py", ("self.mark(", "self.out[0] = True; self.mark("))
    assert sandbox.play("mine.py", brake) == sandbox.play("mine.py", "idle")


def test_a_game_that_is_no_file_is_told_to_become_one():
    with pytest.raises(sandbox.InputError, match="%%writefile reach"):
        sandbox.evolve(sandbox.find_game(REACH))


def test_a_file_that_evolves_itself_as_it_loads_is_refused():
    experiment = "import sandbox\nsandbox.evolve(__file__, preset='smoke', out='run', workers=1)\n"
    Path("mine.py").write_text(REACH.read_text() + experiment)
    with pytest.raises(sandbox.InputError, match=r"mine\.py, line \d+: this loads its own file"):
        sandbox.check_game("mine.py")
    assert not Path("run").exists()


def test_runs_of_an_edited_file_are_compared_in_one_that_is_named(evopitch, run, smoke_run):
    sandbox.evolve(edited("mine.py", ("newtons", "N")), seed=1, out="other", **SMOKE)
    runs = f"{run.path} other --games 1 --points 0 --workers 1"
    assert "name the one to play" in evopitch(f"compare {runs}")[2]
    status, output, errors = evopitch(f"compare mine.py {runs}")
    assert status == 0, errors
    assert "different versions of rules" in output
    with pytest.raises(sandbox.InputError, match="is a run of quidditch, not reach"):
        sandbox.compare("mine.py", smoke_run)


def test_a_body_that_never_moves_gets_no_heat_map(tmp_path):
    rules = (Path(__file__).parents[2] / "examples" / "reach.py").read_text()
    more = "self.add_body(SKATER._replace(mass=0), (50, 0, 0))\n        "
    more += "self.add_body(SKATER, (0, 50, 0), (1, 0, 0))\n        self.mark("
    text = rules.replace("self.mark(", more).replace('name="reach"', 'name="posts"')
    (tmp_path / "posts.py").write_text(text)
    fixture = arrange(sandbox.find_game(tmp_path / "posts.py"), [], 0, 1, None, None)
    assert list(track(fixture)[1]) == ["skater", "body 2"]
