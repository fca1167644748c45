"""The default worker count, under cgroup quotas and in batch jobs."""

import pytest

from sandbox.evolution.executors import Where, cpu_count
from sandbox.evolution.executors.cpu_count import read_cgroup_limits, read_job_allocation

V2_MOUNT = "30 24 0:26 {root} {directory} rw,nosuid shared:4 - cgroup2 cgroup2 rw"
V1_MOUNT = "31 24 0:27 {root} {directory} rw - cgroup cgroup rw,cpu,cpuacct"


def get_v1_files(path, quota):
    return {f"{path}/cpu.cfs_quota_us": str(quota), f"{path}/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("membership", "mount", "root", "files", "expected"),
    [
        ("0::/", V2_MOUNT, "/", {"cpu.max": "200000 100000"}, [2]),
        ("0::/", V2_MOUNT, "/", {"cpu.max": "max 100000"}, []),
        ("0::/a", V2_MOUNT, "/", {"a/cpu.max": "150000 100000"}, [2]),
        ("0::/a", V2_MOUNT, "/", {"a/cpu.max": "1000 100000"}, [1]),
        ("0::/a/b:c", V2_MOUNT, "/", {"a/b:c/cpu.max": "max 1", "a/cpu.max": "3 1"}, [3]),
        ("0::/a/b", V2_MOUNT, "/", {"a/b/cpu.max": "8 1", "a/cpu.max": "3 1"}, [8, 3]),
        ("0::/a", V2_MOUNT, "/", {"b/cpu.max": "1 1"}, []),
        ("4:cpu,cpuacct:/a/b\n0::/", V1_MOUNT, "/", get_v1_files("a", 400000), [4]),
        ("4:cpu,cpuacct:/a", V1_MOUNT, "/", get_v1_files("a", -1), []),
        ("4:cpu:/docker/1", V1_MOUNT, "/docker/1", get_v1_files(".", 200000), [2]),
        ("4:cpu:/\n3:cpuset:/a", V1_MOUNT, "/", get_v1_files("a", 100000), []),
    ],
)
def test_the_quotas_of_a_cgroup_and_its_ancestors_apply(
    tmp_path, membership, mount, root, files, expected
):
    mount_point = tmp_path / "mount"
    for name, text in files.items():
        (mount_point / name).parent.mkdir(parents=True, exist_ok=True)
        (mount_point / name).write_text(f"{text}\n")
    (tmp_path / "cgroup").write_text(f"{membership}\n")
    (tmp_path / "mountinfo").write_text(mount.format(root=root, directory=mount_point))
    assert list(read_cgroup_limits(tmp_path)) == expected


def test_a_system_without_cgroups_has_no_quota(tmp_path):
    assert list(read_cgroup_limits(tmp_path)) == []


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, None),
        ({"NCPUS": "2", "NSLOTS": "2"}, None),
        ({"SLURM_CPUS_ON_NODE": "6"}, 6),
        ({"LSB_MCPU_HOSTS": "node1 6 node2 4 "}, 6),
        ({"SGE_TASK_ID": "undefined", "NSLOTS": "6"}, 6),
        ({"PBS_NODEFILE": "nodes"}, 2),
        ({"PBS_NODEFILE": "nodes", "NCPUS": "3"}, 6),
    ],
)
def test_a_jobs_allocation_is_read_for_each_system(tmp_path, monkeypatch, environment, expected):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nodes").write_text("node1\nnode1\nnode2\n")
    assert read_job_allocation(environment) == expected


@pytest.mark.parametrize(
    ("affinity", "quotas", "allocation", "expected"),
    [
        (64, [], "", 64),
        (64, [8, 3], "", 3),
        (4, [8], "", 4),
        (64, [8], "6", 6),
        (16, [], "8", 16),
        (64, [], "many", 64),
    ],
)
def test_the_default_worker_count_is_the_lowest_limit(
    monkeypatch, affinity, quotas, allocation, expected
):
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("os.process_cpu_count", lambda: affinity)
    monkeypatch.setattr(cpu_count, "read_cgroup_limits", lambda _: quotas)
    monkeypatch.setenv("SLURM_CPUS_ON_NODE", allocation)
    assert (Where().local_workers, Where(workers=100).local_workers) == (expected, 100)
