"""`sbatch`, `squeue` and `scancel` for one folder, where each job has a file named by its number.

Run as: fake_slurm.py FOLDER COMMAND [ARGUMENT]...
"""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil


def unfinished(folder):
    """Each job's process, by its number."""
    found = {}
    for file in folder.glob("*.pid"):
        with contextlib.suppress(psutil.NoSuchProcess, ValueError):
            process = psutil.Process(int(file.read_text()))
            ours = process.environ().get("STAND_IN_JOB") == str(file)
            if ours and process.status() != psutil.STATUS_ZOMBIE:
                found[file.stem] = process
    return found


def sbatch(folder, script):
    number = len(list(folder.glob("*.sh"))) + 1
    kept, pid_file = shutil.copy(script, folder / f"{number}.sh"), folder / f"{number}.pid"
    with open(re.search('#SBATCH -o "(.*)"', kept.read_text())[1], "w") as log:
        job = subprocess.Popen(
            ["bash", kept],
            env=os.environ | {"STAND_IN_JOB": str(pid_file)},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    pid_file.write_text(str(job.pid))
    print(f"Submitted batch job {number}")


def squeue(folder, *_options):
    print(*unfinished(folder), sep="\n")


def scancel(folder, *numbers):
    with (folder / "cancelled").open("a") as file:
        print(*numbers, file=file)
    for number, process in unfinished(folder).items():
        if number in numbers:
            with contextlib.suppress(ProcessLookupError):  # it may be ending by itself
                os.killpg(process.pid, signal.SIGTERM)


if __name__ == "__main__":
    command = {"sbatch": sbatch, "squeue": squeue, "scancel": scancel}[sys.argv[2]]
    command(Path(sys.argv[1]), *sys.argv[3:])
