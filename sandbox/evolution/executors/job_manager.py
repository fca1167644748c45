"""Keep the configured number of batch jobs pending or running."""

import itertools
import logging
import threading

from sandbox.errors import ClusterError
from sandbox.evolution.batch_jobs.supervisor import Supervisor
from sandbox.evolution.batch_jobs.systems import BATCH_SYSTEMS
from sandbox.evolution.executors.dask_crew import DaskCrew
from sandbox.evolution.executors.job_script import JobTemplate

_log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
# Polls between queries of the batch system, which all its users share. The interval doubles
# while no job loses its workers.
_MIN_POLL_COUNT, _MAX_POLL_COUNT = 4, 120
_MAX_FAILURE_COUNT = 3  # consecutive rounds in which jobs failed and no worker was admitted


class JobManager:
    """Submits and replaces jobs in a thread, since a batch system may respond slowly."""

    def __init__(self, template: JobTemplate, crew: DaskCrew) -> None:
        config = template.config
        self._template, self._target_count, self._crew = template, config.jobs, crew
        self._system = BATCH_SYSTEMS[config.system](config.queue)
        self._labels = map(template.get_label, itertools.count(1))
        self._job_ids: dict[str, str] = {}  # of the jobs not known to have ended, by label
        self._failure_count = 0
        self._admitted_count = 0  # of workers, at the latest failure
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._manage_jobs, name="jobs", daemon=True)
        self._supervisor = Supervisor(self._system, template.job_name)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Cancel every job that was submitted, including those that appear to have ended."""
        self._closing.set()
        self._supervisor.close()
        if self._thread.is_alive():
            self._thread.join(_POLL_SECONDS)

    def _manage_jobs(self) -> None:
        try:
            self._submit_missing_jobs()
            poll_count = _MIN_POLL_COUNT
            while not self._closing.is_set():
                lost = self._wait_for_lost_job(poll_count)
                poll_count = _MIN_POLL_COUNT if lost else min(2 * poll_count, _MAX_POLL_COUNT)
                if not self._closing.is_set():
                    self._replace_ended_jobs()
        except Exception as error:  # otherwise the run would wait for workers indefinitely
            self._crew.abandon(ClusterError(str(error)))

    def _wait_for_lost_job(self, poll_count: int) -> bool:
        """Return True as soon as a job loses all its workers, or False after `poll_count` polls."""
        previous = self._get_connected_labels()
        for _ in range(poll_count):
            if self._closing.wait(_POLL_SECONDS):
                break
            current = self._get_connected_labels()
            if previous - current:
                return True
            previous = current
        return False

    def _get_connected_labels(self) -> set[str]:
        return {_get_job_label(worker.name) for worker in self._crew.players}

    def _replace_ended_jobs(self) -> None:
        connected = self._get_connected_labels()
        absent = {label: id_ for label, id_ in self._job_ids.items() if label not in connected}
        active_ids = set(self._system.select_active_jobs(list(absent.values())))
        self._remove_jobs([label for label, job_id in absent.items() if job_id not in active_ids])
        try:
            self._submit_missing_jobs()
        except ClusterError as error:
            self._record_failure(str(error))

    def _remove_jobs(self, labels: list[str]) -> None:
        """Forget the ended jobs `labels`. A job that never had an admitted worker is a failure."""
        failure, admitted_labels = "", set(map(_get_job_label, self._crew.admitted))
        for label in labels:
            job_id = self._job_ids.pop(label)
            if label in admitted_labels:
                _log.warning("Job %s has ended; submitting another.", job_id)
            else:
                log_path = self._template.get_log_path(label)
                failure = f"job {job_id} ended before any of its workers was ready; see {log_path}"
        if failure:
            self._record_failure(failure)

    def _record_failure(self, message: str) -> None:
        """Log `message`, or raise ClusterError if jobs keep failing and no worker is connected."""
        previous_count, self._admitted_count = self._admitted_count, len(self._crew.admitted)
        progressed = self._admitted_count > previous_count
        self._failure_count = 1 if progressed else self._failure_count + 1
        if self._failure_count >= _MAX_FAILURE_COUNT and not self._get_connected_labels():
            raise ClusterError(f"the jobs keep failing: {message}")
        _log.warning("Retrying: %s", message)

    def _submit_missing_jobs(self) -> None:
        """Raise ClusterError only if no job is left, since a site may limit a user's job count."""
        while len(self._job_ids) < self._target_count and not self._closing.is_set():
            label = next(self._labels)
            script = self._template.render_script(label)
            try:
                self._job_ids[label] = self._supervisor.submit_job(script)
            except ClusterError as error:
                if self._closing.is_set():
                    return
                if not self._job_ids:
                    raise
                counts = len(self._job_ids), self._target_count
                _log.warning("Continuing with %d of %d jobs: %s", *counts, error)
                return


def _get_job_label(worker_name: str) -> str:
    """A worker is named LABEL-CORE."""
    return worker_name.rpartition("-")[0]
