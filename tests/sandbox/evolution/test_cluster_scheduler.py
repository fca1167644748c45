"""--scheduler, against a real scheduler and real workers."""

import contextlib
import functools
import itertools
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sandbox
from sandbox.errors import MatchFailed
from sandbox.evolution.executors import ClusterError, Where, open_executor
from sandbox.evolution.executors.likeness import code_digests, pile_up
from sandbox.evolution.executors.parcels import Packer
from sandbox.match import Fixture
from sandbox.series import arrange
from tests.helpers import PATIENCE_SECONDS, QUIDDITCH, TAG, files_in
from tests.sandbox.evolution import clusters
from tests.sandbox.evolution.clusters import Cluster, seeds, until

# The tests' workers share a disk with them, so they are made to refuse some of it.
BLIND = """
import sys

def refuse(event, args):
    if event == "open" and "coordinator-only" in str(args[0]):
        raise FileNotFoundError(2, "No such file or directory")

sys.addaudithook(refuse)
"""
OTHER_CODE = """
import pathlib, shutil, tempfile, worlds

copy = pathlib.Path(shutil.copytree(worlds.__path__[0], tempfile.mkdtemp(dir=".") + "/worlds"))
(copy / "limits.py").write_text((copy / "limits.py").read_text() + "# changed")
worlds.__path__.insert(0, str(copy.resolve()))
"""
OTHER_PHYSICS = """
from sandbox.physics.world import World

def begin(world, bodies, gravity=0.0, *more, begin=World.__init__):
    begin(world, bodies, gravity + 1e-9, *more)

World.__init__ = begin
"""
NO_EVOPITCH = "import sys; sys.modules['sandbox'] = None"


@pytest.fixture(autouse=True)
def _patient_link(monkeypatch):
    """The scheduler shares its cores with the other tests."""
    monkeypatch.setattr("sandbox.evolution.executors.link._CONNECT_SECONDS", PATIENCE_SECONDS)


@pytest.fixture(scope="module")
def match():
    return arrange(QUIDDITCH, ["kiddie", "kiddie"], 0, 2.0, None, None)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Two workers, which their nannies restart."""
    with contextlib.closing(Cluster(tmp_path_factory.mktemp("dask"))) as cluster:
        cluster.add_worker("one", BLIND, nanny=True)
        cluster.add_worker("two", BLIND, nanny=True, threads=3)
        yield cluster


@pytest.fixture
def empty(tmp_path):
    with contextlib.closing(Cluster(tmp_path)) as cluster:
        yield cluster


def on(cluster, match):
    return open_executor(Where(scheduler=cluster.address), match)


def play_on(executor, job, fixtures):
    return list(executor.map(job, fixtures, len(fixtures)))


def listen_until(executor, condition):
    until(lambda: executor.crew.receive(0) or condition())


def test_a_run_has_the_same_bytes_as_a_local_one(shared, smoke_run, tmp_path):
    run = sandbox.evolve(
        "quidditch", preset="smoke", seed=7, out=tmp_path / "run", scheduler=shared.address
    )
    assert files_in(run.path / "champions") == files_in(smoke_run.path / "champions")


@pytest.mark.parametrize("setting", ["levels", "templates"])
def test_workers_are_sent_the_files_that_they_cannot_see(shared, evopitch, tmp_path, setting):
    assert evopitch("world --count 3 --rooms 8 --out coordinator-only/levels")[0] == 0
    (tmp_path / "coordinator-only/templates").write_text(
        "format = 1\n[spawns.runner]\nat_least = 9\n"
    )
    line = f"play tag --games 6 --seconds 2 --json --set world.{setting}=coordinator-only/{setting}"
    status, local, _ = evopitch(f"{line} --workers 1")
    assert (status, len(local.splitlines())) == (0, 6)
    assert evopitch(f"{line} --scheduler {shared.address}")[:2] == (0, local)


def test_workers_are_sent_a_game_in_one_file(shared, evopitch, tmp_path):
    (tmp_path / "coordinator-only").mkdir()
    game = shutil.copy(clusters.ROOT / "examples/reach.py", tmp_path / "coordinator-only")
    line = f"play {game} --games 4 --seconds 2 --json"
    status, remote, _ = evopitch(f"{line} --scheduler {shared.address}")
    assert (status, remote) == (0, evopitch(f"{line} --workers 1")[1])


def test_of_a_folder_only_the_level_played_is_sent_and_only_until_it_is_held(evopitch, tmp_path):
    evopitch("world --count 3 --rooms 8 --out levels")
    fixture = arrange(TAG, [], 1, 2.0, None, {"world.levels": "levels"})
    pack = Packer(fixture.game).pack
    parcel, held = pack(None, [fixture], {})
    assert parcel.files == {fixture.level: (tmp_path / "levels/1.json").read_bytes()}
    assert pack(None, [fixture], held)[0].files == {}


def test_a_late_worker_gets_a_game_file_as_it_was_at_the_start(match, tmp_path):
    game = tmp_path / "game.py"
    game.write_text("before")
    packer = Packer(str(game))
    game.write_text("after")
    parcel, _ = packer.pack(None, [match._replace(game=str(game))], {})
    assert parcel.files == {str(game): b"before"}


def test_two_runs_share_a_cluster_one_game_at_a_time(shared, match):
    with on(shared, match) as first, on(shared, match) as second, ThreadPoolExecutor() as pool:
        for executor in (first, second):
            executor.crew.await_workers(2)
        play = functools.partial(play_on, job=clusters.time_span, fixtures=seeds(match, 20))
        spans = sorted(itertools.chain(*pool.map(play, (first, second))))
    assert len(spans) == 40
    assert all(a[2] <= b[1] for a, b in itertools.pairwise(spans) if a[0] == b[0])


@pytest.mark.parametrize("farewell_seconds", [10, 0], ids=["in good order", "in haste"])
def test_a_run_leaves_nothing_on_the_cluster(shared, match, monkeypatch, farewell_seconds):
    monkeypatch.setattr("sandbox.evolution.executors.link._FAREWELL_SECONDS", farewell_seconds)
    others = shared.stores()
    with on(shared, match) as executor:
        next(executor.map(clusters.time_span, seeds(match, 50), 50))  # the rest are left under way
        assert shared.stores() - others
    until(lambda: shared.stores() <= others)
    until(lambda: shared.task_count() == 0)


def test_a_killed_run_leaves_nothing_on_the_cluster(shared):
    others = shared.stores()
    code = f"import sandbox; sandbox.play('quidditch', games=100_000, scheduler={shared.address!r})"
    with subprocess.Popen([sys.executable, "-c", code]) as run:
        try:
            until(lambda: shared.stores() - others)
        finally:
            run.kill()
    until(lambda: shared.stores() <= others)


def test_a_match_that_raises_is_named_with_its_traceback(shared, match):
    with on(shared, match) as executor, pytest.raises(MatchFailed, match="ZeroDivision") as failed:
        play_on(executor, clusters.raise_on_seed_3, seeds(match, 8))
    assert failed.value.fixture.seed == 3


def test_a_killed_worker_changes_no_result(shared, match, tmp_path):
    fixtures, job = seeds(match, 12), functools.partial(clusters.die_once, tmp_path / "died")
    with on(shared, match) as executor:
        assert play_on(executor, job, fixtures) == [fixture.play() for fixture in fixtures]
    assert (tmp_path / "died").exists()


def test_a_match_that_keeps_killing_its_worker_is_blamed(shared, match):
    with on(shared, match) as executor, pytest.raises(MatchFailed, match="killed its") as failed:
        play_on(executor, clusters.die_on_seed_3, seeds(match, 6))
    assert failed.value.fixture.seed == 3


def test_workers_come_and_go_and_only_those_alike_play(empty, match, caplog):
    first = empty.add_worker("first")
    with on(empty, match) as executor:
        empty.stop(first)
        caplog.clear()
        listen_until(executor, lambda: "waiting for one to join" in caplog.text)
        late = empty.add_worker("late")
        fixtures = seeds(match, 20)
        assert set(play_on(executor, clusters.process_id, fixtures)) == {late.pid}

        causes = {
            "edited": (OTHER_CODE, "its code differs from the coordinator's, in worlds;"),
            "drifting": (OTHER_PHYSICS, "its result for the reference match differs"),
            "bare": (NO_EVOPITCH, "it cannot run this Evopitch (ModuleNotFoundError"),
        }
        for name, (preload, _) in causes.items():
            empty.add_worker(name, preload)
        listen_until(executor, lambda: caplog.text.count("is refused") == len(causes))
        for name, (_, cause) in causes.items():
            assert any(f"worker {name} at" in line and cause in line for line in caplog.messages)
        assert set(play_on(executor, clusters.process_id, fixtures)) == {late.pid}

        empty.stop(late)
        with pytest.raises(ClusterError, match=r"no worker may play: worker \w+ at .* is refused"):
            play_on(executor, clusters.process_id, fixtures)


def test_a_process_that_takes_over_an_address_is_sent_the_files_again(empty, evopitch):
    evopitch("world --count 1 --rooms 8 --out coordinator-only/levels")
    fixtures = seeds(arrange(TAG, [], 0, 2.0, None, {"world.levels": "coordinator-only/levels"}), 4)
    results = [fixture.play() for fixture in fixtures]
    first = empty.add_worker("first", BLIND)
    with on(empty, fixtures[0]) as executor:
        assert play_on(executor, Fixture.play, fixtures) == results
        port = executor.crew.players[0].address.rpartition(":")[2]
        executor.crew._link._watching.cancel()  # as if it all happened between two polls
        empty.stop(first)
        empty.add_worker("second", BLIND, port=port)
        assert play_on(executor, Fixture.play, fixtures) == results
        until(lambda: empty.task_count() == 1)  # the first one's audition is given up


def test_a_lost_scheduler_is_said_to_be_lost(empty, match, capfd):
    empty.add_worker("only")
    with on(empty, match) as executor:
        results = executor.map(Fixture.play, seeds(match, 5000), 5000)
        next(results)
        empty.stop(empty.scheduler)
        with pytest.raises(ClusterError, match=f"lost the Dask scheduler at {empty.address}"):
            list(results)
    assert "Traceback" not in capfd.readouterr().err


def test_an_unreachable_scheduler_is_one_line(evopitch, monkeypatch):
    monkeypatch.setattr("sandbox.evolution.executors.link._CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        status, _, errors = evopitch(f"play quidditch --scheduler {address}")
    assert status == 1
    assert errors.startswith(f"evopitch: cannot reach a Dask scheduler at {address}: ")
    assert errors.count("\n") == 1


@pytest.mark.parametrize("address", ["", "node", ":8786", "http://node:1", "node:0", "node:70000"])
def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(sandbox.InputError, match="tcp://HOST:PORT"):
        Where(scheduler=address)


@pytest.mark.parametrize("where", [{"scheduler": "127.0.0.1:1"}, {"cluster": "any.toml"}])
def test_without_dask_the_extra_is_named(where, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(sandbox.InputError, match=r"pip install .*\[cluster\]"):
        Where(**where)


def test_the_code_that_is_compared_includes_the_games():
    assert code_digests("tag").keys() == {"push_gp", "worlds", "sandbox", "tag"}


def test_bodies_collide_in_the_reference():
    positions = np.array([np.frombuffer(tick).reshape(-1, 3) for tick in pile_up()])
    gaps = np.linalg.norm(positions[:, 1:] - positions[:, :1], axis=-1)
    assert 0.5 < gaps.min() < 1.0  # they meet, and do not pass through each other
