"""The job scripts that `--cluster` writes, `--dry-run` prints and the docs show."""

import os
import re
import shlex
import subprocess

import pytest

from sandbox.evolution.executors.cluster_file import ClusterFile
from sandbox.evolution.executors.job_script import JobTemplate
from tests.sandbox.evolution.clusters import ROOT


@pytest.mark.parametrize(
    ("system", "lines"),
    [
        ("slurm", ["#SBATCH -p q", "#SBATCH -A a", "#SBATCH -t 1:30:00", "#SBATCH --mem=4G"]),
        ("pbs", ["#PBS -q q", "#PBS -A a", "#PBS -l walltime=01:30:00"]),
        ("sge", ["#$ -q q", "#$ -P a", "#$ -l h_rt=01:30:00"]),
        ("lsf", ["#BSUB -q q", '#BSUB -P "a"', "#BSUB -W 1:30", "#BSUB -n 4"]),
    ],
)
def test_a_script_has_its_systems_directives_and_quotes_arguments(system, lines):
    python, credentials_path = "/my env/$(x)/python", "/a b/it's;"
    config = ClusterFile(system=system, cores=4, minutes=90, queue="q", account="a", python=python)
    template = JobTemplate(config, "tls://127.0.0.1:1", credentials_path)
    script = template.render_script("label").splitlines()
    assert set(lines) <= set(script)
    assert any(re.fullmatch(f"#\\S+ -[JN] {template.job_name}", line) for line in script)
    words = shlex.split(script[-1])
    assert (words[1], words[-1]) == (python, credentials_path)


@pytest.mark.parametrize(
    ("system", "prefix"), [("slurm", "#SBATCH"), ("pbs", "#PBS"), ("sge", "#$"), ("lsf", "#BSUB")]
)
def test_a_directive_has_one_prefix_however_it_is_written(system, prefix):
    config = ClusterFile(system=system, directives=["-a 1", f"{prefix} -b 2"])
    lines = JobTemplate(config, "", None).render_script("label").splitlines()
    assert {f"{prefix} -a 1", f"{prefix} -b 2"} < set(lines)


def test_each_run_has_its_own_job_name():
    first, second = (JobTemplate(ClusterFile(), "", None).job_name for _ in range(2))
    assert first != second and len(first) <= 15


@pytest.mark.parametrize(
    "command",
    ["evolve quidditch", "resume run", "play tag", "tournament run", "compare first second"],
)
def test_a_dry_run_prints_the_script_and_does_nothing_else(
    commands, write_cluster_file, evopitch, tmp_path, command
):
    commands.create_command("sbatch")
    path = write_cluster_file("jobs = 2", 'queue = "compute"', 'setup = ["module load python"]')
    files_before = set(tmp_path.rglob("*"))
    status, output, errors = evopitch(f"{command} --cluster {path} --dry-run")
    assert status == 0 and "Nothing was submitted" in errors
    lines = output.splitlines()
    assert lines[0].startswith("#!") and {"#SBATCH -p compute", "module load python"} < set(lines)
    assert "tls://127.0.0.1:PORT" in lines[-1] and "--credentials" in lines[-1]
    assert set(tmp_path.rglob("*")) == files_before


def test_a_dry_run_shows_a_fixed_port(write_cluster_file, evopitch):
    path = write_cluster_file("port = 8786", "tls = false")
    _, output, _ = evopitch(f"play tag --cluster {path} --dry-run")
    assert " tcp://127.0.0.1:8786 " in output and "--credentials" not in output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "requires --cluster FILE"),
        ("--cluster missing.toml", "missing.toml"),
        ("--cluster cluster.toml --workers 2", "only one of"),
    ],
)
def test_a_dry_run_validates_its_options(write_cluster_file, evopitch, options, message):
    write_cluster_file()
    status, output, errors = evopitch(f"evolve quidditch --dry-run {options}")
    assert (status, output) == (2, "") and message in errors


@pytest.mark.parametrize(
    ("status", "variables", "expected"),
    [
        (75, {}, ["requeue 40"]),
        (75, {"SLURM_ARRAY_JOB_ID": "40", "SLURM_ARRAY_TASK_ID": "9"}, ["requeue 40_9"]),
        (75, {"SLURM_ARRAY_JOB_ID": "37", "SLURM_ARRAY_TASK_ID": "0"}, ["requeue 37_0"]),
        (0, {}, []),
        (1, {}, []),
    ],
)
def test_the_documented_script_requeues_only_its_own_task(commands, status, variables, expected):
    page = (ROOT / "docs/cluster.md").read_text("utf-8")
    script = re.search("```sh\n(#!/bin/bash.*?)```", page, re.DOTALL)[1]
    commands.create_command("evopitch", f"exit {status}")
    commands.create_command("scontrol")
    environment = {"PATH": os.environ["PATH"], "SLURM_JOB_ID": "40", **variables}
    assert subprocess.run(["bash", "-c", script], env=environment).returncode == status
    assert commands.read_calls("scontrol") == expected
