"""What a Dask worker does for a run. It may serve several runs, and outlive them."""

import contextlib
import pickle
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from distributed import Worker, get_worker

from sandbox.evolution.executors.batches import play_batch
from sandbox.evolution.executors.likeness import code_digests, match_digest
from sandbox.evolution.executors.parcels import Parcel
from sandbox.game import find_game
from sandbox.shipping import reading_copies

# Dask's thread waits this long for the interpreter after each system call, while a game is on.
# At Python's 5 ms, handing over one result takes as long as several games.
_SWITCH_SECONDS = 1e-4
_POLL_SECONDS = 0.5

REINSTALL = "install the same version there and restart it"


@dataclass
class _Store:
    """One run's files."""

    folder: str
    copies: dict[str, Path] = field(default_factory=dict)

    def add(self, name: str, content: bytes) -> None:
        self.copies[name] = Path(tempfile.mkdtemp(dir=self.folder), Path(name).name)
        self.copies[name].write_bytes(content)


_stores: dict[str, _Store] = {}  # by folder
_one_at_a_time = threading.Lock()  # compiled code and `reading_copies` have state to a process


def audition(code: dict[str, str], match: str, parcel: Parcel) -> tuple[str, str]:
    """The name of a new store for a run, and why this process may not play for it, if it may not.

    The store lasts while the run holds this task. Dask lets go of it however the run ends.
    """
    worker = get_worker()
    store = _Store(tempfile.mkdtemp(prefix="evopitch-", dir=worker.local_directory))
    _stores[store.folder] = store
    task = worker.get_current_task()
    threading.Thread(target=_keep, args=(store, worker, task), daemon=True).start()
    try:
        return store.folder, _fault(store, code, match, parcel)
    except Exception as error:
        return store.folder, f"it cannot play the reference match ({type(error).__name__}: {error})"


def play(store: str, parcel: Parcel) -> bytes | None:
    """The pickled outcome. None from a process that has taken over another's address."""
    with _one_at_a_time:
        if store not in _stores:
            return None
        with _opened(_stores[store], parcel) as (job, fixtures):
            return pickle.dumps(play_batch(job, fixtures))


def _keep(store: _Store, worker: Worker, task: Hashable) -> None:
    while task in worker.state.tasks:
        time.sleep(_POLL_SECONDS)
    with _one_at_a_time:
        del _stores[store.folder]
    shutil.rmtree(store.folder, ignore_errors=True)


def _fault(store: _Store, code: dict[str, str], match: str, parcel: Parcel) -> str:
    ours = code_digests(parcel.game)
    if differing := [part for part in code if ours.get(part) != code[part]]:
        return f"its code differs from the coordinator's, in {' and '.join(differing)}; {REINSTALL}"
    with _one_at_a_time, _opened(store, parcel) as reference:
        if match_digest(reference) != match:
            return (
                "its result for the reference match differs from the coordinator's;"
                " it needs the same libraries and the same kind of processor"
            )
    return ""


@contextlib.contextmanager
def _opened(store: _Store, parcel: Parcel) -> Iterator[Any]:
    with contextlib.ExitStack() as stack:
        for name, content in parcel.files.items():
            store.add(name, content)
        stack.enter_context(reading_copies(store.copies))
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH_SECONDS)
        find_game(parcel.game)
        yield pickle.loads(parcel.work)
