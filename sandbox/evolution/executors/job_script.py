"""The script of a batch job that runs workers. dask-jobqueue writes each system's header."""

import shlex
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from sandbox.evolution.executors.cluster_file import ClusterFile

# On import, dask-jobqueue installs a SIGINT handler that exits with status 0, which signals a
# finished run. Outside the main thread the attempt would raise ValueError.
with mock.patch("signal.signal"):
    from dask_jobqueue.lsf import LSFJob
    from dask_jobqueue.pbs import PBSJob
    from dask_jobqueue.sge import SGEJob
    from dask_jobqueue.slurm import SLURMJob


class _Dialect(NamedTuple):
    job_class: Any
    account_parameter: str  # of `job_class`
    wall_time_format: str  # of hours and minutes
    directives: tuple[str, ...]


_DIALECTS = {
    "slurm": _Dialect(SLURMJob, "account", "{}:{:02}:00", ()),
    "pbs": _Dialect(PBSJob, "account", "{:02}:{:02}:00", ("-j oe",)),
    "sge": _Dialect(SGEJob, "project", "{:02}:{:02}:00", ("-S /bin/bash",)),
    "lsf": _Dialect(LSFJob, "project", "{}:{:02}", ()),
}


@dataclass(frozen=True)
class JobTemplate:
    """What the jobs of one run have in common."""

    config: ClusterFile
    scheduler_address: str
    credentials_path: str | None
    # Unique to the run, so that its jobs can be cancelled by name. Torque allows 15 characters.
    job_name: str = field(default_factory=lambda: f"evopitch-{uuid.uuid4().hex[:6]}")

    def get_label(self, index: int) -> str:
        """Return the prefix of the worker names and the log file name of job `index`."""
        return f"{self.job_name}-{index}"

    def get_log_path(self, label: str) -> Path:
        return Path(self.config.folder, f"{label}.log")

    def render_script(self, label: str) -> str:
        """Return the script of the job `label`, which runs `node.py`."""
        config, dialect = self.config, _DIALECTS[self.config.system]
        options = ["--cores", str(config.cores), "--interface", config.interface]
        if self.credentials_path:
            options += ["--credentials", self.credentials_path]
        job = dialect.job_class(
            self.scheduler_address,
            name=label,
            job_name=self.job_name,
            cores=config.cores,
            processes=config.cores,
            memory=round(config.cores * config.memory_gb * 2**30),
            walltime=dialect.wall_time_format.format(*divmod(config.minutes, 60)),
            queue=config.queue or None,
            job_extra_directives=[
                f'-o "{self.get_log_path(label)}"',
                *dialect.directives,
                *config.directives,
            ],
            job_directives_skip=config.omit,
            job_script_prologue=config.setup,
            # dask-jobqueue joins these arguments without quoting them.
            python=f"exec {shlex.quote(config.python)}",
            worker_command="sandbox.evolution.executors.node",
            worker_extra_args=[shlex.quote(option) for option in options],
            interface="",  # overrides Dask's own configuration
            **{dialect.account_parameter: config.account or None},
        )
        return job.job_script()


def preview_script(config: ClusterFile) -> str:
    """Return the first job's script, with placeholders for what only a real run determines."""
    address = f"{config.protocol}://{config.host}:{config.port or 'PORT'}"
    credentials_path = str(Path(config.folder, ".tls-XXXXXXXX.pem")) if config.tls else None
    template = JobTemplate(config, address, credentials_path, "evopitch-XXXXXX")
    return template.render_script(template.get_label(1))
