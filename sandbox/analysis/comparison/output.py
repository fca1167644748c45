"""The folder that a comparison is written to. It replaces its own files, and no others."""

import hashlib
import tempfile
from pathlib import Path

from sandbox.analysis.comparison.figures import FIGURES, draw
from sandbox.analysis.comparison.results import Comparison
from sandbox.analysis.comparison.summary import summary
from sandbox.analysis.comparison.tables import TABLES, as_csv
from sandbox.errors import InputError
from worlds.writing import write_file

_SUMMARY = "summary.txt"
_NAMES = (_SUMMARY, *TABLES, *FIGURES)
_DIGESTS = ".evopitch-comparison"  # of what was written, by which an edited file is known


def check_folder(folder: Path, overwrite: bool) -> None:
    """Make it, and refuse it if writing there would fail or lose anything."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise InputError(f"{folder}: is a file, and --out names a folder") from None
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    for path in (folder / name for name in _NAMES):
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: exists, and is not a file; choose another --out")
        if path.exists() and not overwrite and not _is_ours(path):
            raise InputError(
                f"{path}: exists, and is not as compare wrote it; choose another --out,"
                " or replace it with --force (overwrite=True in Python)"
            )


def write_comparison(comparison: Comparison, folder: Path, overwrite: bool) -> None:
    files = {_SUMMARY: f"{summary(comparison)}\n".encode()}
    files |= {name: as_csv(rows) for name, table in TABLES.items() if (rows := table(comparison))}
    files |= draw(comparison)
    check_folder(folder, overwrite)
    for path in (folder / name for name in _NAMES):
        if _is_ours(path):
            path.unlink()  # an earlier comparison's figure would pass for one of this
    write_file(folder / _DIGESTS, b"\n".join(map(_digest, files.values())), overwrite=True)
    for name, data in files.items():
        write_file(folder / name, data, overwrite=overwrite)


def _is_ours(path: Path) -> bool:
    digests = path.with_name(_DIGESTS)
    if not (path.is_file() and digests.is_file()):
        return False
    return _digest(path.read_bytes()) in digests.read_bytes().split()


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()
