"""`--dry-run`: print the script that `--cluster` would submit."""

import sys
from pathlib import Path

from sandbox.errors import InputError


def print_job_script(workers: int | None, scheduler: str | None, cluster: Path | None) -> None:
    """Print the job script for the file `cluster`. Nothing is submitted, written or listened on."""
    from sandbox.analysis.text import counted
    from sandbox.evolution.executors import Where
    from sandbox.evolution.executors.cluster_file import read_cluster_file

    if cluster is None:
        raise InputError("--dry-run prints a batch job's script, so it requires --cluster FILE")
    Where(workers, scheduler, cluster)  # validates the options, and that Dask is installed
    from sandbox.evolution.executors.job_script import preview_script

    config = read_cluster_file(cluster)
    print(preview_script(config), end="", flush=True)
    print(
        f"Nothing was submitted. A real run submits {counted(config.jobs, 'job')} like this.",
        file=sys.stderr,
    )
