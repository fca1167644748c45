"""--cluster, with real workers that a fake SLURM starts."""

import os
import re
import shlex
import signal
import stat
import subprocess
import sys

import psutil
import pytest
from distributed import Client

import sandbox
from sandbox.evolution.executors import Where, open_executor
from sandbox.evolution.executors.cluster_file import ClusterFile, read_cluster_file
from sandbox.match import Fixture
from sandbox.series import arrange
from tests.helpers import QUIDDITCH, files_in, smoke
from tests.sandbox.evolution import fake_slurm
from tests.sandbox.evolution.clusters import ROOT, is_running, seeds, until
from tests.sandbox.evolution.fake_slurm import scancel, unfinished

PAGE = (ROOT / "docs/cluster.md").read_text("utf-8")


@pytest.fixture
def slurm(commands, monkeypatch):
    """The directory of its commands and its jobs."""
    directory = commands.directory
    for name in ("sbatch", "squeue", "scancel"):
        command = shlex.join([sys.executable, fake_slurm.__file__, str(directory), name])
        commands.create_command(name, f'exec {command} "$@"')
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    yield directory
    scancel(directory, *unfinished(directory))


def family(slurm):
    return [p for job in unfinished(slurm).values() for p in (job, *job.children(recursive=True))]


def test_jobs_are_private_replaced_and_cancelled(
    slurm, write_cluster_file, tmp_path, caplog, monkeypatch
):
    match = arrange(QUIDDITCH, ["kiddie", "kiddie"], 0, 2.0, None, None)
    file, fixtures = write_cluster_file("jobs = 2", 'folder = "a b; (c)"'), seeds(match, 30)
    monkeypatch.setattr("sandbox.evolution.executors.link._FAREWELL_SECONDS", 0)  # a busy machine
    earlier = {s.laddr for s in psutil.Process().net_connections()}  # of other tests
    with open_executor(Where(cluster=file), match) as executor:
        executor.crew.await_workers(2)
        [credentials] = (tmp_path / "a b; (c)").glob(".tls-*")
        assert stat.S_IMODE(credentials.stat().st_mode) == 0o600
        sockets = [s for p in (psutil.Process(), *family(slurm)) for s in p.net_connections()]
        sockets = [s for s in sockets if s.laddr not in earlier]
        assert {end.ip for s in sockets for end in (s.laddr, s.raddr) if end} == {"127.0.0.1"}
        listening = [s for s in sockets if s.status == psutil.CONN_LISTEN]
        assert len(listening) == 1 + 2 + 2  # the scheduler, nannies and workers: no HTTP
        port = re.search("tls://127.0.0.1:([0-9]+)", (slurm / "1.sh").read_text())[1]
        with pytest.raises(OSError):
            Client(f"tcp://127.0.0.1:{port}", timeout=0.3, set_as_default=False)

        results = executor.map(Fixture.play, fixtures, len(fixtures))
        first = next(results)
        scancel(slurm, "1", "2")
        assert [first, *results] == [fixture.play() for fixture in fixtures]
        executor.crew.receive(0)
        until(lambda: executor.crew.receive(0) or unfinished(slurm).keys() == {"3", "4"})
        executor.crew.await_workers(2)
        processes = family(slurm)
    assert "Job 1 has ended; submitting another." in caplog.messages
    until(lambda: not any(map(is_running, processes)))
    until(lambda: (slurm / "cancelled").read_text().count("\n") > 1)  # nobody waits for `scancel`
    assert (slurm / "cancelled").read_text().splitlines() == ["1 2", "1 2 3 4"]
    assert not credentials.exists()
    until(lambda: not set(listening) & set(psutil.Process().net_connections()))


def test_a_run_under_tls_outlives_a_killed_job(
    slurm, write_cluster_file, smoke_run, tmp_path, caplog
):
    def kill_first_job(generation):
        if generation.number == 0:
            os.killpg(unfinished(slurm)["1"].pid, signal.SIGKILL)

    file = write_cluster_file("cores = 2")
    run = smoke(tmp_path / "run", workers=None, cluster=file, callback=kill_first_job)
    assert "tls://" in (slurm / "1.sh").read_text()
    assert "Job 1 has ended; submitting another." in caplog.messages
    assert files_in(run.path) == files_in(smoke_run.path)


def test_no_worker_outlives_a_killed_coordinator(slurm, write_cluster_file):
    file = write_cluster_file("cores = 2", "tls = false")
    line = ["play", "quidditch", "--games", "1000000", "--json", "--cluster", str(file)]
    command = [sys.executable, "-c", "from sandbox.cli.app import main; main()", *line]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as coordinator:
        played = coordinator.stdout.readline()
        processes = family(slurm)
        coordinator.kill()
    assert played
    assert len(processes) >= 3
    until(lambda: not any(map(is_running, processes)))


def test_jobs_that_keep_dying_at_once_are_given_up(
    slurm, write_cluster_file, evopitch, monkeypatch
):
    monkeypatch.setattr("sandbox.evolution.executors.job_manager._POLL_SECONDS", 0.01)
    file = write_cluster_file('setup = ["echo no such module", "exit 1"]')
    status, _, errors = evopitch(f"play quidditch --cluster {file}")
    assert status == 1
    log = re.search("the jobs keep failing: job 3 ended .*; see (.*)", errors)[1]
    assert (file.parent / log).read_text() == "no such module\n"


def test_a_rejected_job_is_reported_with_the_reason(commands, write_cluster_file, evopitch):
    commands.create_command("bsub", "echo nosuch: No such queue. >&2; exit 255")
    status, _, errors = evopitch(f"play quidditch --cluster {write_cluster_file('system = "lsf"')}")
    assert status == 1
    assert errors == "evopitch: bsub rejected the job (exit status 255): nosuch: No such queue.\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("jobs = 2", "say where to listen"),
        ('host = "0.0.0.0"', "name one address"),
        ('host = "127.0.0.1:8786"', "a port goes in `port`"),
        ('interface = "nothing0"', "interface = 'nothing0'"),
        ("job = 2", "did you mean jobs"),
        ("cores = 0", "cores = 0"),
        ('system = "condor"', "'slurm', 'pbs', 'sge' or 'lsf'"),
        ('queue = "a\\necho"', "queue = .*should be a name"),
        ('directives = ["-x\\necho"]', "directives = .*one line"),
        ("setup = 3", "setup = 3: should be a list"),
        ('host = "127.0.0.1"\nfolder = "100%j"', "misread the '%'"),
        ("format = 2", "newer"),
    ],
)
def test_a_bad_file_is_refused_before_a_run_is_begun(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(sandbox.InputError, match=f"bad.toml.*{message}"):
        sandbox.evolve("quidditch", out=tmp_path / "run", cluster=tmp_path / "bad.toml")
    assert not (tmp_path / "run").exists()


def test_the_documented_file_is_valid_however_it_is_saved(tmp_path):
    text = re.search("```toml\n(.*?)```", PAGE, re.DOTALL)[1] + 'HOST = "127.0.0.1"\n'
    saved = text.replace("slurm", "SLURM").replace("\n", "\r\n")
    (tmp_path / "cluster.toml").write_bytes(saved.encode("utf-8-sig"))
    file = read_cluster_file(tmp_path / "cluster.toml")
    assert (file.system, file.tls, file.folder) == ("slurm", True, str(tmp_path / "cluster-jobs"))


def test_every_key_is_documented():
    assert [key for key in ClusterFile.model_fields if f"| `{key}` |" not in PAGE] == []
