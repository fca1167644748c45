"""The number of CPUs that this process may use, which is the default worker count."""

import contextlib
import math
import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath


def count_available_cpus() -> int:
    """Return the minimum of the CPU affinity, the cgroup quotas and the batch job's allocation."""
    cpu_count = os.process_cpu_count() or 1
    limits = [cpu_count, *read_cgroup_limits(Path("/proc/self"))]
    if cpu_count == os.cpu_count():  # a job's CPU affinity is more exact than its variables
        with contextlib.suppress(OSError, ValueError, IndexError):
            limits.append(read_job_allocation(os.environ) or cpu_count)
    return max(1, min(limits))


def read_cgroup_limits(process_directory: Path) -> Iterator[int]:
    """Yield the CPU quota, rounded up, of the process's cgroup and of each ancestor that has one.

    Batch systems and systemd set the quota on an ancestor, which `dask.system.cpu_count` and
    `loky.cpu_count` do not read.
    """
    for directory in _find_cgroup_directories(process_directory):
        # cgroup v2 has "QUOTA PERIOD" in one file, and v1 has a file for each.
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with contextlib.suppress(OSError, ValueError):  # no quota is "max" in v2, -1 in v1
                text = " ".join((directory / name).read_text() for name in names)
                quota, period = map(int, text.split())
                if quota > 0:
                    yield math.ceil(quota / period)


def read_job_allocation(environment: Mapping[str, str]) -> int | None:
    """Return the CPU count allocated to the batch job on its first node, or None outside a job."""
    if cpu_count := environment.get("SLURM_CPUS_ON_NODE"):
        return int(cpu_count)
    if hosts_and_counts := environment.get("LSB_MCPU_HOSTS"):
        return int(hosts_and_counts.split()[1])
    if "SGE_TASK_ID" in environment and (slot_count := environment.get("NSLOTS")):
        return int(slot_count)
    if node_file := environment.get("PBS_NODEFILE"):
        hosts = Path(node_file).read_text().split()  # one for each process, of NCPUS threads
        return hosts.count(hosts[0]) * int(environment.get("NCPUS", 1))
    return None


def _find_cgroup_directories(process_directory: Path) -> Iterator[Path]:
    """Yield the directories of the process's CPU cgroup and its mounted ancestors; see proc(5)."""
    try:
        memberships = os.fsdecode((process_directory / "cgroup").read_bytes()).splitlines()
        mounts = os.fsdecode((process_directory / "mountinfo").read_bytes()).splitlines()
    except OSError:  # not Linux
        return
    cgroup_paths = {}  # by file system type
    for line in memberships:
        _, controllers, path = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            cgroup_paths["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for line in mounts:
        mount_fields, _, file_system_fields = line.partition(" - ")
        if cgroup_path := cgroup_paths.get(file_system_fields.partition(" ")[0]):
            root, mount_point = mount_fields.split(" ")[3:5]
            for ancestor in (cgroup_path, *cgroup_path.parents):
                if ancestor.is_relative_to(root):
                    yield Path(mount_point, ancestor.relative_to(root))
