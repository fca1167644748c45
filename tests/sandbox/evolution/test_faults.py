"""Whatever fails, a run keeps its last good generation, and goes on to the same bytes."""

import contextlib
import errno
import functools
import itertools
import multiprocessing
import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

import sandbox
from sandbox.evolution.executors import dispatch
from sandbox.evolution.loop import Observer
from sandbox.match import Fixture, Match
from sandbox.seeds import derive_seed
from tests.helpers import EVOPITCH, files_in, smoke

TINY = {"evolution.population": 3, "schedule": {"first_seconds": 0.1, "last_seconds": 0.1}}
TINY |= {"benchmark.every": 0}
REACH = Path(__file__).parents[3] / "examples" / "reach.py"
ENDLESS = "evolve quidditch --preset smoke --seed 7 --generations 9999 --workers 2 --out run"


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return files_in(smoke(tmp_path_factory.mktemp("tiny"), settings=TINY).path)


def on_write_number(patch, number, fault):
    """Every step that puts something on the disk for good is an fsync or a rename."""

    def step(usual, *arguments):
        return fault() if next(count) == number else usual(*arguments)

    count = itertools.count()
    for name in ("fsync", "replace"):
        patch.setattr(os, name, functools.partial(step, getattr(os, name)))


def test_kill_9_at_every_write_resumes_to_the_same_bytes(tmp_path, monkeypatch, unbroken):
    def doomed(number):
        on_write_number(monkeypatch, number, lambda: os.kill(os.getpid(), signal.SIGKILL))
        smoke(tmp_path / str(number), settings=TINY, resume_if_exists=True)

    for number in itertools.count():
        (
            process := multiprocessing.get_context("fork").Process(target=doomed, args=(number,))
        ).start()
        process.join()
        again = smoke(tmp_path / str(number), settings=TINY, resume_if_exists=True)
        assert files_in(again.path) == unbroken and not list(again.path.rglob("*.partial"))
        if process.exitcode != -signal.SIGKILL:
            break
    assert process.exitcode == 0 and number > 25


@pytest.mark.parametrize("number", range(12, 20))  # those of the second generation
def test_a_full_disk_is_named_and_loses_no_generation(evopitch, monkeypatch, smoke_run, number):
    def full():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        on_write_number(patch, number, full)
        status, _, err = evopitch("evolve quidditch --preset smoke --seed 7 --workers 1 --out run")
    assert status == 1 and "No space left" in err and "To go on: evopitch resume run" in err
    assert sandbox.RunFolder("run").latest_generation().number == 0
    assert evopitch("resume run --workers 1")[0] == 0
    assert files_in(Path("run")) == files_in(smoke_run.path)


DAMAGE = {
    "cut short": lambda text: text[:500],
    "emptied": lambda text: "",
    "another document": lambda text: "[]",
    "one digit": lambda text: text.replace('"players": [', '"players": [1', 1).replace("1-", "-1"),
}


@pytest.mark.parametrize("damage", [*DAMAGE.values(), None], ids=[*DAMAGE, "deleted"])
def test_a_damaged_checkpoint_gives_way_to_the_one_before(tmp_path, caplog, unbroken, damage):
    path = smoke(tmp_path, settings=TINY, generations=2).path / "checkpoint.json"
    path.write_text(damage(path.read_text())) if damage else path.unlink()
    after = files_in(sandbox.resume(tmp_path, generations=3, workers=1).path)
    assert "checkpoint.json: is" in caplog.text and "of generation 0" in caplog.text
    assert (after.pop("checkpoint-damaged.json", None) is None) == (damage is None)
    assert after == unbroken


def test_with_no_good_checkpoint_a_run_is_refused_and_left_as_it_is(smoke_run, tmp_path):
    copy = shutil.copytree(smoke_run.path, tmp_path / "copy")
    for path in copy.glob("checkpoint*.json"):
        path.write_text("{")
    before = files_in(copy)
    with pytest.raises(sandbox.InputError, match=r"checkpoint\.json: is damaged.*--from"):
        sandbox.resume(copy, generations=5)
    assert files_in(copy) == before


@contextlib.contextmanager
def running(line, folder, until="    1 ", **options):
    """The command in a process group of its own, once it has said those words."""
    options |= {"stderr": subprocess.PIPE, "text": True, "start_new_session": True, "cwd": folder}
    with subprocess.Popen([EVOPITCH, *line.split()], **options) as process:
        try:
            next(row for row in process.stderr if row.startswith(until))
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("send", "how", "status"),
    [
        (os.killpg, signal.SIGINT, 130),
        (os.killpg, signal.SIGTERM, 75),
        (os.kill, signal.SIGTERM, 75),
        (os.kill, signal.SIGKILL, -9),
    ],
)
def test_a_stopped_run_leaves_no_worker_and_says_how_to_go_on(tmp_path, send, how, status):
    with running(ENDLESS, tmp_path) as process:
        send(process.pid, how)
        rest = process.stderr.read()  # ends only when every worker has gone
        assert process.wait() == status and "Traceback" not in rest
    assert how == signal.SIGKILL or rest.count("evopitch resume run --workers=2") == 1
    total = len(sandbox.RunFolder(tmp_path / "run").log()) + 1
    resumed = sandbox.resume(tmp_path / "run", generations=total)
    assert files_in(resumed.path) == files_in(smoke(tmp_path / "whole", generations=total).path)


def test_a_run_can_be_stopped_while_it_compiles(tmp_path):
    cold = os.environ | {"EVOPITCH_CACHE": str(tmp_path / "cache")}
    with running(ENDLESS, tmp_path, until="Compiling", env=cold) as process:
        process.terminate()
        assert process.stderr.read().startswith("Stopped. To go on") and process.wait() == 75
    assert sandbox.resume(tmp_path / "run", generations=1).generations == 1


def test_a_second_process_is_turned_away_and_the_first_goes_on(evopitch, tmp_path):
    with running(ENDLESS, tmp_path) as process:
        for line in ("resume run", f"{ENDLESS} --resume-if-exists"):
            status, _, err = evopitch(line)
            assert status == 2 and "another process" in err and "To go on" not in err
        assert process.poll() is None
    numbers = [row["generation"] for row in sandbox.RunFolder("run").log()]
    assert numbers == list(range(len(numbers)))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_worker_that_is_lost_changes_nothing(smoke_run, tmp_path, monkeypatch, caplog, how):
    class Saboteur(Observer):
        def game_played(self, generation, played, games):
            if played == 1 and (how == signal.SIGKILL or generation == 0):
                struck.append(multiprocessing.active_children()[0].pid)
                os.kill(struck[-1], how)

    struck = []
    monkeypatch.setattr(dispatch, "_OVERDUE", 0.3)
    run = smoke(tmp_path, workers=2, observer=Saboteur())
    assert struck and files_in(run.path) == files_in(smoke_run.path)
    assert how == signal.SIGKILL or "no answer" in caplog.text
    assert not any(map(psutil.pid_exists, struck)) and not multiprocessing.active_children()


def raises(_match):
    raise ZeroDivisionError("in the rules")


def crashes(_match):
    os._exit(1)


@pytest.mark.parametrize(
    ("fault", "workers", "cause"),
    [
        (raises, 1, "ZeroDivisionError"),
        (raises, 2, "in the rules"),
        (crashes, 2, "killed its worker"),
    ],
)
@pytest.mark.parametrize(
    "game",
    [
        "quidditch",
        "tag --set evolution.pools=groups",
    ],
)
def test_a_match_that_fails_stops_the_run_with_a_command_that_plays_it(
    evopitch, monkeypatch, game, fault, workers, cause
):
    def play(fixture):
        if fixture.seed == cursed:
            Path("expected").write_text(repr(usual(fixture)))
            fault(fixture)
        return usual(fixture)

    cursed, usual = derive_seed(0, "generation", 1, "match", 1), Fixture.play
    with monkeypatch.context() as patch:
        patch.setattr(Fixture, "play", play)
        play.__module__, play.__qualname__ = usual.__module__, usual.__qualname__
        status, _, err = evopitch(f"evolve {game} --preset smoke --workers {workers} --out 'a run'")
    assert status == 1 and cause in err and f"seed {cursed}" in err
    assert [row["generation"] for row in sandbox.RunFolder("a run").log()] == [0]

    played, result = [], Match.result
    monkeypatch.setattr(Match, "result", lambda match: played.append(result(match)) or played[-1])
    command = err.partition("To play that match alone: evopitch ")[2].splitlines()[0]
    assert evopitch(command)[0] == 0 and shlex.split(command)[0] == "play"
    assert repr(played[-1]) == Path("expected").read_text()


def test_the_same_line_carries_a_requeued_job_to_its_end(evopitch, smoke_run):
    line = "evolve quidditch --preset smoke --seed 7 --workers 1 --out run --resume-if-exists"
    assert [evopitch(f"{line} --minutes 1e-9")[0] for _ in range(4)] == [75, 75, 0, 0]
    assert files_in(Path("run")) == files_in(smoke_run.path)
    status, _, err = evopitch(f"{line} --set radar.noise=0.2")
    assert status == 2 and "radar.noise = 0.05, not 0.2" in err
    assert files_in(Path("run")) == files_in(smoke_run.path)


def test_an_error_in_a_users_game_comes_with_its_line_and_its_match(evopitch):
    rules = REACH.read_text()
    Path("mine.py").write_text(rules.replace("self.score[0] += 1", "self.score[0] += {}['oops']"))
    status, _, err = evopitch("evolve mine.py --workers 2 --generations 5 --out run")
    assert status == 2 and "line" in err and "oops" in err and "To go on" not in err
    again = evopitch(err.partition("To play that match alone: evopitch ")[2].splitlines()[0])
    assert again[0] == 2 and "oops" in again[2]


def test_a_one_file_game_that_failed_to_begin_begins_again(evopitch, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Path("mine.py").write_text(REACH.read_text())
    Path("mine/teams/skaters").mkdir(parents=True)
    sandbox.load_team("mine.py", "skaters", "idle").save("mine/teams/skaters/still.toml")
    line = "evolve mine.py --preset smoke --generations 1 --workers 1 --out run --resume-if-exists"
    with monkeypatch.context() as patch:
        patch.setattr("sandbox.evolution.folder._write_config", full)
        assert evopitch(line)[0] == 1
    assert evopitch(line)[0] == 0 and Path("run/game/teams/skaters/still.toml").is_file()
    Path("mine.py").write_text(REACH.read_text() + "# edited")
    status, _, err = evopitch(line)
    assert status == 2 and "began with another version of" in err


def test_a_damaged_first_checkpoint_is_made_again(tmp_path, caplog, unbroken):
    (smoke(tmp_path, settings=TINY, generations=1).path / "checkpoint.json").write_text("{")
    after = files_in(sandbox.resume(tmp_path, generations=3, workers=1).path)
    assert "Playing generation 0 again" in caplog.text
    assert after == unbroken | {"checkpoint-damaged.json": b"{"}


def test_a_setting_that_is_none_is_saved_with_a_run_and_with_its_failed_match(evopitch):
    more = "    cap: int | None = None\n    floor: int | None = 1\n\nclass Reach"
    rules = REACH.read_text().replace("class Reach", more)
    Path("mine.py").write_text(rules.replace("return False", "return {}['oops']"))
    _, _, err = evopitch("evolve mine.py --preset smoke --workers 1 --out run")
    assert "oops" in err and sandbox.RunFolder("run").config.cap is None
    assert "oops" in evopitch("play mine.py --match run/failed-match/match.toml")[2]
    assert "config.toml: match.seats must" in evopitch("play mine.py --match run/config.toml")[2]
    with pytest.raises(sandbox.InputError, match="floor = None cannot be saved"):
        sandbox.evolve("mine.py", settings={"floor": None}, out="other")
