"""Every submitted job is cancelled, however the run ends."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Pipe

import psutil
import pytest

from sandbox.errors import ClusterError
from sandbox.evolution.batch_jobs.supervisor import Supervisor, supervise_jobs
from sandbox.evolution.batch_jobs.systems import Slurm
from tests.helpers import PATIENCE_SECONDS
from tests.sandbox.evolution.clusters import is_running, until

PRINT_JOB_ID = 'echo "Submitted batch job $((4999 + $(wc -l < sbatch.calls)))"'


@pytest.fixture
def slurm(commands):
    """A SLURM whose jobs, numbered from 5000, never start and are not listed."""
    commands.create_command("sbatch", PRINT_JOB_ID)
    commands.create_command("squeue")
    commands.create_command("scancel")
    return commands


def test_jobs_that_appear_to_have_ended_are_cancelled(
    slurm, write_cluster_file, evopitch, monkeypatch
):
    monkeypatch.setattr("sandbox.evolution.executors.job_manager._POLL_SECONDS", 0.01)
    status, _, errors = evopitch(f"play quidditch --cluster {write_cluster_file('jobs = 2')}")
    assert status == 1 and "the jobs keep failing" in errors
    assert until(lambda: slurm.read_calls("scancel")) == ["5000 5001 5002 5003 5004 5005"]


@pytest.mark.parametrize(
    ("signal_name", "status"), [("SIGINT", 130), ("SIGHUP", -1), ("SIGKILL", -9)]
)
def test_a_signal_during_a_submission_leaves_no_job(slurm, write_cluster_file, signal_name, status):
    block_second_call = "until [ $(wc -l < sbatch.calls) = 1 -o -e resume ]; do sleep 0.02; done"
    slurm.create_command("sbatch", f"{block_second_call}\n{PRINT_JOB_ID}")
    # SIGHUP is ignored if the tests run under nohup.
    program = (
        "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        " from sandbox.cli.app import main; main()"
    )
    arguments = ["play", "quidditch", "--cluster", write_cluster_file("jobs = 3")]
    command = [sys.executable, "-c", program, *arguments]
    with subprocess.Popen(command, start_new_session=True) as coordinator:
        try:
            until(lambda: len(slurm.read_calls("sbatch")) == 2)
            children = psutil.Process(coordinator.pid).children()
            os.killpg(coordinator.pid, signal.Signals[signal_name])  # as a terminal does
            assert until(lambda: slurm.read_calls("scancel")) == ["5000"]
            assert coordinator.wait(PATIENCE_SECONDS) == status
        finally:
            coordinator.kill()
            (slurm.directory / "resume").touch()
    until(lambda: not any(map(is_running, children)))
    assert slurm.read_calls("scancel") == ["5000", "5001"]


def test_a_job_without_a_known_id_is_cancelled_by_name(slurm):
    slurm.create_command("sbatch", "echo Socket timed out on send/recv operation >&2; exit 1")
    supervisor = Supervisor(Slurm(), "evopitch-1")
    with pytest.raises(ClusterError, match="Socket timed out"):
        supervisor.submit_job("script")
    supervisor.close()
    [arguments] = until(lambda: slurm.read_calls("scancel"))
    assert arguments.endswith(" --name=evopitch-1")


@pytest.mark.parametrize("signal_name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_the_supervisor_survives_a_signal(slurm, signal_name):
    supervisor = Supervisor(Slurm(), "evopitch-1")
    supervisor.submit_job("script")
    supervisor._process.send_signal(signal.Signals[signal_name])
    supervisor.submit_job("script")
    supervisor.close()
    assert until(lambda: slurm.read_calls("scancel")) == ["5000 5001"]


def test_the_parent_cancels_the_jobs_of_a_killed_supervisor(slurm):
    supervisor = Supervisor(Slurm(), "evopitch-1")
    supervisor.submit_job("script")
    supervisor._process.kill()
    supervisor._process.wait()
    with pytest.raises(ClusterError, match=r"the process that submits jobs .* has exited"):
        supervisor.submit_job("script")
    supervisor.close()
    by_id, by_name = slurm.read_calls("scancel")
    assert by_id == "5000" and by_name.endswith(" --name=evopitch-1")


def test_an_unfinished_cancellation_is_reported_with_the_job_name(slurm, monkeypatch, caplog):
    monkeypatch.setattr("sandbox.evolution.batch_jobs.supervisor._EXIT_TIMEOUT_SECONDS", 0)
    slurm.create_command("scancel", "until [ -e resume ]; do sleep 0.02; done")
    supervisor = Supervisor(Slurm(), "evopitch-1")
    supervisor.submit_job("script")
    supervisor.close()
    (slurm.directory / "resume").touch()
    assert "The jobs named evopitch-1 are not all cancelled yet" in caplog.text
    assert supervisor._process.wait() == 0


@pytest.mark.parametrize(
    ("listing", "expected"),
    [
        ("", ["5000 5001"]),
        ("echo 5001", ["5000 5001", "5001", "5001"]),
        ("exit 1", ["5000 5001"] * 3),
    ],
)
def test_a_failed_cancellation_is_retried_for_active_jobs(slurm, monkeypatch, listing, expected):
    monkeypatch.setattr("sandbox.evolution.batch_jobs.supervisor._RETRY_DELAYS_SECONDS", (0, 0))
    slurm.create_command("scancel", "exit 1")
    slurm.create_command("squeue", listing)
    connection, child_connection = Pipe()
    with ThreadPoolExecutor() as executor, connection:
        executor.submit(supervise_jobs, child_connection)
        connection.send((Slurm(), "evopitch-1"))
        for job_id in ("5000", "5001"):
            connection.send("script")
            assert connection.recv() == job_id
    assert slurm.read_calls("scancel") == expected
