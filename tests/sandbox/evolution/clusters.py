"""Real Dask processes on the loopback address, and jobs that misbehave on them."""

import contextlib
import glob
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
from distributed import Client

from sandbox.evolution.executors.thrift import THRIFT
from tests.helpers import PATIENCE_SECONDS

ROOT = Path(__file__).parents[3]
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
ENVIRONMENT = {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"} | {
    "DASK_" + key.upper().replace(".", "__").replace("-", "_"): str(value)
    for key, value in THRIFT.items()
}


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Cluster:
    """A scheduler, and the workers that are added. Their working folder is their own."""

    def __init__(self, folder):
        self.folder, self._processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, name, preload="", nanny=False, threads=1, port=0):
        """`preload` is Python that it runs first."""
        script = self.folder / f"preload_{name}.py"
        script.write_text(preload)
        options = ["--name", name, "--nthreads", threads, "--nanny" if nanny else "--no-nanny"]
        options += ["--preload", script, "--local-directory", self.folder, "--worker-port", port]
        return self._start("worker", self.address, *options)

    def stores(self):
        """The folders in which the workers keep runs' files."""
        return set(glob.glob("**/evopitch-*", root_dir=self.folder, recursive=True))

    def task_count(self):
        with Client(self.address, set_as_default=False) as client:
            return client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    def stop(self, process):
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def close(self):
        for process in self._processes:
            self.stop(process)

    def _start(self, kind, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *LOOPBACK, *options]
        with (self.folder / f"{len(self._processes)}-{kind}.log").open("w") as log:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=self.folder,
                env=os.environ | ENVIRONMENT,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._processes.append(process)
        return process


def seeds(first, count):
    return [first._replace(seed=seed) for seed in range(count)]


def process_id(_fixture):
    time.sleep(0.01)
    return os.getpid()


def raise_on_seed_3(fixture):
    return 1 / (fixture.seed - 3)


def die_on_seed_3(fixture):
    if fixture.seed == 3:
        os.kill(os.getpid(), signal.SIGKILL)


def die_once(mark, fixture):
    """The first worker to be given seed 3 dies of it."""
    if fixture.seed == 3 and not mark.exists():
        mark.touch()
        die_on_seed_3(fixture)
    return fixture.play()


def time_span(_fixture):
    started = time.monotonic()
    time.sleep(0.02)
    return os.getpid(), started, time.monotonic()
