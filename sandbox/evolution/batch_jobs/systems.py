"""The commands of SLURM, PBS, SGE and LSF, and the parsing of their output."""

import contextlib
import itertools
import os
import pwd
import re
import signal
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from sandbox.errors import ClusterError

# Several of these commands retry indefinitely while their server is down or a queue is full.
_SUBMIT_TIMEOUT_SECONDS, _COMMAND_TIMEOUT_SECONDS = 300, 60
_MAX_MESSAGE_LENGTH = 2000
_COLOR_ESCAPE = re.compile(r"\x1b\[[0-9;]*m")
_LEADING_NUMBER = re.compile(r"^[ \t]*([0-9]+)", re.MULTILINE)


class BatchSystem(ABC):
    """One system's commands. A job id is a string that starts with the job's number."""

    submit_command: ClassVar[str]
    cancel_command: ClassVar[str]
    # Patterns of the submit command's response, the most specific first, since a site's wrapper
    # may print any text around it. The groups, joined by ";", are the job id.
    response_patterns: ClassVar[tuple[str, ...]]
    # Environment variables that would filter jobs or change a command's output or effect.
    ignored_variables: ClassVar[tuple[str, ...]] = ()  # prefixes of their names

    def __init__(self, queue: str = "") -> None:
        self.queue = queue
        self.user_name = pwd.getpwuid(os.getuid()).pw_name  # $USER may be stale after `su`

    def submit_job(self, script: str) -> str:
        """Submit `script` and return its job id.

        Raises ClusterError with the command's output otherwise. The job may then exist anyway.
        """
        command = self.submit_command
        try:
            result = self._run_submit_command(script)
        except FileNotFoundError:
            raise ClusterError(
                f"{command}: command not found; check `system` in the cluster file"
            ) from None
        except subprocess.TimeoutExpired as error:
            output = _format_output((error.output or b"").decode(errors="replace"))
            raise ClusterError(
                f"{command} timed out after {error.timeout:g} s; its output: {output}"
            ) from None
        except OSError as error:
            raise ClusterError(f"{command}: {error.strerror}") from None
        output = _format_output(result.stdout)
        if result.returncode:
            raise ClusterError(
                f"{command} rejected the job (exit status {result.returncode}): {output}"
            )
        for pattern in self.response_patterns:
            matches = re.finditer(pattern, result.stdout, re.MULTILINE)
            job_ids = {";".join(filter(None, match.groups())) for match in matches}
            if len(job_ids) > 1:  # a wrong guess could cancel another of the user's jobs
                raise ClusterError(f"{command} printed several possible job ids: {output}")
            if job_ids:
                return job_ids.pop()
        raise ClusterError(f"{command} printed no job id; its output: {output}")

    def select_active_jobs(self, job_ids: Sequence[str]) -> list[str]:
        """Return the `job_ids` that are pending or running, or whose state cannot be queried."""
        active_ids = []
        for options, group in self._group_jobs(job_ids):
            try:
                numbers = self._list_job_numbers(group, options)
            except OSError, subprocess.SubprocessError:
                active_ids += group
            else:
                active_ids += [job_id for job_id in group if _get_number(job_id) in numbers]
        return active_ids

    def cancel_jobs(self, job_ids: Sequence[str]) -> bool:
        """Cancel `job_ids`, and return whether the system accepted all of them.

        Every system continues after the id of a finished job, but most report it as a failure.
        """
        succeeded = True
        for options, group in self._group_jobs(job_ids):
            operands = [job_id.partition(";")[0] for job_id in group]
            try:
                self._run_command([self.cancel_command, *options, *operands]).check_returncode()
            except OSError, subprocess.SubprocessError:
                succeeded = False
        return succeeded

    def cancel_jobs_by_name(self, job_name: str) -> None:
        """Try to cancel the user's jobs named `job_name`, for when their ids are unknown."""
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            if arguments := self._get_name_arguments(job_name):
                self._run_command([self.cancel_command, *arguments])

    @abstractmethod
    def _list_job_numbers(self, job_ids: Sequence[str], options: Sequence[str]) -> set[str]:
        """Return numbers of unfinished jobs, covering at least `job_ids`, or raise."""

    @abstractmethod
    def _get_name_arguments(self, job_name: str) -> list[str]:
        """Return the arguments of `cancel_command` that select the user's jobs by `job_name`."""

    def _group_jobs(self, job_ids: Sequence[str]) -> Iterable[tuple[list[str], list[str]]]:
        """Group `job_ids` by the options that the list and cancel commands need for them."""
        return [([], list(job_ids))] if job_ids else []

    def _get_overriding_variables(self, script: str) -> list[str]:
        """Return the environment variables that would take precedence over `script`'s header."""
        return []

    def _run_submit_command(self, script: str) -> subprocess.CompletedProcess[str]:
        with tempfile.NamedTemporaryFile("w", prefix="evopitch-", suffix=".sh") as file:
            file.write(script)
            file.flush()
            return self._run_command(
                [self.submit_command, file.name],
                timeout=_SUBMIT_TIMEOUT_SECONDS,
                unset=self._get_overriding_variables(script),
            )

    def _read_output(self, *command: str, empty_marker: str | None = None) -> str:
        """Return `command`'s output. A failure raises, unless the output has `empty_marker`."""
        result = self._run_command(command)
        if empty_marker is None or empty_marker not in result.stdout:
            result.check_returncode()
        return result.stdout

    def _run_command(
        self,
        command: Sequence[str],
        *,
        timeout: float = _COMMAND_TIMEOUT_SECONDS,
        stdin: str = "",
        unset: Sequence[str] = (),
    ) -> subprocess.CompletedProcess[str]:
        """Run `command` without `ignored_variables` and `unset`. `stdout` holds both streams."""
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(self.ignored_variables) and name not in unset
        }
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            env=environment,
            process_group=0,
        ) as process:
            try:
                output, _ = process.communicate(stdin, timeout)
            except subprocess.TimeoutExpired:
                # The whole group: a wrapper's child could otherwise submit the job later.
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                raise
        return subprocess.CompletedProcess(command, process.wait(), _COLOR_ESCAPE.sub("", output))


class Slurm(BatchSystem):
    """A job on another cluster has the id NUMBER;CLUSTER, as `sbatch --parsable` prints it."""

    submit_command, cancel_command = "sbatch", "scancel"
    response_patterns = (
        r"Submitted batch job ([0-9]+)(?: on cluster (\S+))?",
        r"^([0-9]+)(?:;(\S+))?\s*$",
    )
    ignored_variables = ("SQUEUE_", "SCANCEL_", "SBATCH_WAIT", "SBATCH_ARRAY_INX")
    _OPTION_BY_VARIABLE: ClassVar = {
        "SBATCH_ACCOUNT": "-A",
        "SBATCH_JOB_NAME": "-J",
        "SBATCH_MEM_PER_NODE": "--mem=",
        "SBATCH_OUTPUT": "-o",
        "SBATCH_PARTITION": "-p",
        "SBATCH_TIMELIMIT": "-t",
    }

    def _list_job_numbers(self, job_ids: Sequence[str], options: Sequence[str]) -> set[str]:
        output = self._read_output("squeue", "-h", "-a", "-o", "%i", *options, "-u", self.user_name)
        return set(_LEADING_NUMBER.findall(output))

    def _get_name_arguments(self, job_name: str) -> list[str]:
        return [f"--user={self.user_name}", f"--name={job_name}"]

    def _group_jobs(self, job_ids: Sequence[str]) -> Iterable[tuple[list[str], list[str]]]:
        def get_cluster(job_id: str) -> str:
            return job_id.partition(";")[2]

        for cluster, group in itertools.groupby(sorted(job_ids, key=get_cluster), get_cluster):
            yield [f"--clusters={cluster}"] if cluster else [], list(group)

    def _get_overriding_variables(self, script: str) -> list[str]:
        options = self._OPTION_BY_VARIABLE.items()
        return [name for name, option in options if f"\n#SBATCH {option}" in script]


class Pbs(BatchSystem):
    """OpenPBS, PBS Professional and Torque. A job id is NUMBER.SERVER, or on Torque NUMBER."""

    submit_command, cancel_command = "qsub", "qdel"
    response_patterns = (
        r"^([0-9]+(?:\[\])?\.[A-Za-z][\w.@:-]*)\s*$",
        r"^([0-9]+(?:\[\])?(?:\.[\w.@:-]+)?)\s*$",
    )
    ignored_variables = ("PBS_QSTAT_", "PBS_DPREFIX")
    _FINISHED_ROW = re.compile(r"^.*\s[CFX]\s+\S+[ \t]*$", re.MULTILINE)  # state, elapsed time

    def _list_job_numbers(self, job_ids: Sequence[str], options: Sequence[str]) -> set[str]:
        output = self._read_output("qstat", "-u", self.user_name, *self._get_destination())
        return set(_LEADING_NUMBER.findall(self._FINISHED_ROW.sub("", output)))

    def _get_name_arguments(self, job_name: str) -> list[str]:
        destination = [word for server in self._get_destination() for word in ("-q", server)]
        output = self._read_output("qselect", "-u", self.user_name, "-N", job_name, *destination)
        # Only ids with a server's name, since a bare number may be part of a banner.
        return re.findall(self.response_patterns[0], output, re.MULTILINE)

    def _get_destination(self) -> list[str]:
        """Return ["@SERVER"] if `queue` is QUEUE@SERVER. Otherwise the default server applies."""
        _, separator, server = self.queue.partition("@")
        return [separator + server] if server else []


class Sge(BatchSystem):
    submit_command, cancel_command = "qsub", "qdel"
    response_patterns = (r"Your job(?:-array)? ([0-9]+)\S* \(", r"^([0-9]+)(?:\.[0-9:-]+)?\s*$")

    def _list_job_numbers(self, job_ids: Sequence[str], options: Sequence[str]) -> set[str]:
        """A .sge_qstat file may filter the table. It does not affect the costlier `qstat -j`."""
        output = self._read_output("qstat", "-s", "prs", "-q", "*", "-u", self.user_name)
        numbers = set(_LEADING_NUMBER.findall(output))
        if unlisted := ",".join(job_id for job_id in job_ids if job_id not in numbers):
            output = self._read_output("qstat", "-j", unlisted, empty_marker="do not exist")
            numbers.update(re.findall(r"job_number[:>]\s*([0-9]+)", output))
        return numbers

    def _get_name_arguments(self, job_name: str) -> list[str]:
        return [job_name]


class Lsf(BatchSystem):
    submit_command, cancel_command = "bsub", "bkill"
    response_patterns = (r"Job <([0-9]+)> is submitted",)
    ignored_variables = ("BSUB_QUIET", "BSUB_BLOCK", "BSUB_CHK_RESREQ", "LSB_BJOBS_FORMAT")

    def _list_job_numbers(self, job_ids: Sequence[str], options: Sequence[str]) -> set[str]:
        command = ("bjobs", "-o", "jobid", "-u", self.user_name)
        output = self._read_output(*command, empty_marker="No unfinished job")
        return set(_LEADING_NUMBER.findall(output))

    def _get_name_arguments(self, job_name: str) -> list[str]:
        return ["-J", job_name, "0"]  # without the 0, only the latest job is cancelled

    def _run_submit_command(self, script: str) -> subprocess.CompletedProcess[str]:
        """By default `bsub` reads a script's directives only from standard input."""
        return self._run_command(
            [self.submit_command], timeout=_SUBMIT_TIMEOUT_SECONDS, stdin=script
        )


BATCH_SYSTEMS: dict[str, type[BatchSystem]] = {"slurm": Slurm, "pbs": Pbs, "sge": Sge, "lsf": Lsf}


def _get_number(job_id: str) -> str:
    return _LEADING_NUMBER.findall(job_id)[0]


def _format_output(output: str) -> str:
    """Return the end of `output` as one line. A command's response follows any banner."""
    return " ".join(output.split())[-_MAX_MESSAGE_LENGTH:] or "(none)"
