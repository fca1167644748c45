"""A recorded match, and its file. Showing one needs neither its game nor the simulator."""

import io
import itertools
import json
import math
import os
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, JsonValue
from pydantic_core import from_json

from sandbox.errors import InputError
from sandbox.files import check_format
from sandbox.scene import POSE, Index, Scene
from worlds.errors import WorldError
from worlds.exports import data as level_json
from worlds.level_file import parse_level
from worlds.limits import MAX_LEVEL_BYTES
from worlds.reading import validated
from worlds.writing import write_file

FORMAT = 1
SUFFIX = ".replay"
MAX_TICKS = 72_000  # an hour
_MAX_HEADER_BYTES = 32_000_000
_MAX_TRACK_BYTES = 512_000_000
_MAX_ACTION_WIDTH = 10_000

EVENT = np.dtype([(name, "i4") for name in ("tick", "type", "seat", "agent", "other")])

_STEPS = (1000, 1000, 1000, 1000, 1, 1, 1)  # to a metre, a radian, and the rest of a POSE
_KEPT_BITS = np.int32(-1 << 13)  # of an action's float32: three significant digits


@dataclass(frozen=True)
class Entry:
    """The team in a seat."""

    name: str
    scores: bool
    file: str  # the text of its team file


@dataclass(frozen=True)
class Control:
    """An action, and where it is in an agent's row: a flag that it was given, then its value."""

    name: str
    kind: str
    slot: Index


@dataclass(frozen=True)
class Programme:
    """All that does not change from tick to tick."""

    game: str
    version: int  # of its rules
    settings: dict[str, JsonValue]
    seed: int
    ticks: Annotated[int, Field(ge=0, le=MAX_TICKS)]
    ticks_per_second: Annotated[int, Field(ge=1, le=1000)]
    winner: Index | None
    entries: tuple[Entry, ...]
    programs: tuple[str, ...]  # each agent's brain, as text
    controls: tuple[Control, ...]
    event_names: tuple[str, ...]


class _Header(BaseModel):
    programme: Programme
    scene: Scene
    event_count: Index
    action_width: Annotated[int, Field(ge=0, le=_MAX_ACTION_WIDTH)]


@dataclass(frozen=True, eq=False)
class Replay:
    """The arrays have a row for the start and one after each tick."""

    programme: Programme
    scene: Scene
    poses: NDArray[np.void]  # of POSE, for each figure
    actions: NDArray[np.float32]  # for each agent, what it did on the tick just played
    scores: NDArray[np.int32]  # for each seat
    events: NDArray[np.void]  # of EVENT, in order; an agent of -1 is nobody

    @classmethod
    def still(cls, scene: Scene, title: str) -> Replay:
        """A scene in which nothing happens."""
        programme = Programme(title, 0, {}, 0, 0, 1, None, (), (), (), ())
        actions, scores = np.zeros((1, 0, 0), np.float32), np.zeros((1, 0), np.int32)
        return cls(programme, scene, np.zeros((1, 0), POSE), actions, scores, np.zeros(0, EVENT))

    @property
    def seconds(self) -> float:
        return self.programme.ticks / self.programme.ticks_per_second

    def to_bytes(self) -> bytes:
        header = _Header.model_construct(
            programme=self.programme,
            scene=replace(self.scene, level=None),
            event_count=len(self.events),
            action_width=self.actions.shape[2],
        )
        members = {
            "replay.json": b'{"format":%d,' % FORMAT + header.model_dump_json().encode()[1:],
            "poses": _pack(_columns(self.poses), _STEPS),
            "actions": _pack(_slices(self.actions.view(np.int32) & _KEPT_BITS)),
            "scores": _pack(_slices(self.scores)),
            "events": _pack(_columns(self.events)),
        }
        if self.scene.level is not None:
            members["level.json"] = level_json.encode(self.scene.level, ".json")
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, data in members.items():  # undated, so that a match is always the same bytes
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 4)
        return file.getvalue()

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        write_file(Path(path), self.to_bytes(), overwrite=overwrite)


def read_replay(path: str | os.PathLike[str]) -> Replay:
    try:
        with zipfile.ZipFile(path) as archive:
            replay = _read(archive, Path(path))
        check_references(replay)
    except InputError:
        raise
    except WorldError as error:
        raise InputError(str(error)) from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        ValueError,
        RuntimeError,
    ) as error:
        raise InputError(f"{path}: not a replay, or a damaged one: {error}") from None
    return replay


def _read(archive: zipfile.ZipFile, path: Path) -> Replay:
    def member(name: str, most: int) -> bytes:
        if name not in archive.namelist():
            raise ValueError(f"it has no {name}")
        # Only these unpack a little at a time; the others may fill the memory.
        if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name} is packed in another way than by deflate")
        if archive.getinfo(name).file_size > most:
            raise ValueError(f"{name} is over {most:,} bytes")
        with archive.open(name) as file:
            return file.read(most + 1)

    def track(name: str, shape: tuple[int, ...], dtype: Any) -> NDArray[Any]:
        dtype = np.dtype(dtype)
        size = 4 * math.prod(shape) * (len(_columns(np.zeros(0, dtype))) or 1)
        if len(data := member(name, min(size, _MAX_TRACK_BYTES))) != size:
            raise ValueError(f"{name} is cut short")
        array = np.zeros(shape, dtype)
        parts = _columns(array) or _slices(array)
        _unpack(data, parts, _STEPS if dtype == POSE else itertools.repeat(1))
        return array

    # Unlike json.loads, this refuses half a character, which could be neither shown nor saved.
    document = from_json(member("replay.json", _MAX_HEADER_BYTES))
    check_format(document.get("format") if isinstance(document, dict) else None, FORMAT, path)
    header = validated(_Header, document, path)
    programme, level, rows = header.programme, None, header.programme.ticks + 1
    if "level.json" in archive.namelist():
        level = parse_level(json.loads(member("level.json", MAX_LEVEL_BYTES)), path)
    actions = rows, len(programme.programs), header.action_width
    return Replay(
        programme,
        replace(header.scene, level=level),
        track("poses", (rows, len(header.scene.figures)), POSE),
        track("actions", actions, np.int32).view(np.float32),
        track("scores", (rows, len(programme.entries)), np.int32),
        track("events", (header.event_count,), EVENT),
    )


def check_references(replay: Replay) -> None:
    """Every number in it that stands for something else, so that the viewer can trust them."""
    programme, scene, events = replay.programme, replay.scene, replay.events
    seats, figures = len(programme.entries), len(scene.figures)
    if missing := {figure.model for figure in scene.figures} - scene.models.keys():
        raise ValueError(f"it names a missing model, {min(missing)!r:.60}")
    ends = [c.slot + (3 if c.kind == "vector" else 1) for c in programme.controls]
    references: dict[str, tuple[Any, Any]] = {
        "seat": ([programme.winner, *(f.seat for f in scene.figures), *events["seat"]], seats),
        "kit": (range(seats), len(scene.kits)),
        "figure": ([c.figure for c in scene.captions.values()], figures),
        "agent": (range(len(programme.programs)), figures),
        "event's agent": (np.concatenate([events["agent"], events["other"]]) + 1, figures + 1),
        "prop": ([f.prop for f in scene.figures], len(scene.level.props) if scene.level else 0),
        "action": (ends, replay.actions.shape[2]),
        "event": (events["type"], len(programme.event_names)),
        "tick": (events["tick"], programme.ticks + 1),
        "pose": (replay.poses["pose"], [len(scene.models[f.model].poses) for f in scene.figures]),
    }
    for name, (given, count) in references.items():
        numbers = np.array([n for n in given if n is not None] if type(given) is list else given)
        if not ((numbers >= 0) & (numbers < count)).all():
            raise ValueError(f"it names a missing {name}")


def most_rows(figures: int, action_slots: int) -> int:
    """Of a replay that can be read. The slots are those of all its agents."""
    return _MAX_TRACK_BYTES // (4 * max(len(_STEPS) * figures, action_slots))


def _slices(array: NDArray[Any]) -> list[NDArray[Any]]:
    return list(np.moveaxis(array, -1, 0))


def _columns(records: NDArray[np.void]) -> list[NDArray[Any]]:
    """A view of each number in them."""
    fields = (records[name] for name in records.dtype.names or ())
    return [c for f in fields for c in (_slices(f) if f.ndim > records.ndim else [f])]


def _pack(parts: Sequence[Any], scales: Iterable[int] = itertools.repeat(1)) -> bytes:
    """The changes from row to row, lowest bytes first: mostly zeros, which zip well.

    `parts` are an array's slices along its last axis, so that no whole copy of it is needed.
    """
    planes = np.empty((4, len(parts), parts[0].size if len(parts) else 0), np.uint8)
    for index, (part, scale) in enumerate(zip(parts, scales, strict=False)):
        whole = (part if scale == 1 else np.rint(part * scale)).T.astype("<i4", order="C")
        changes = np.diff(whole, prepend=np.int32(0))
        planes[:, index] = changes.reshape(-1, 1).view(np.uint8).T
    return planes.tobytes()


def _unpack(data: bytes, parts: Sequence[Any], scales: Iterable[int] = itertools.repeat(1)) -> None:
    """Into those parts."""
    planes = np.frombuffer(data, np.uint8).reshape(
        4, len(parts), parts[0].size if len(parts) else 0
    )
    for index, (part, scale) in enumerate(zip(parts, scales, strict=False)):
        changes = planes[:, index].T.copy().view("<i4").reshape(part.T.shape)
        whole = changes.cumsum(axis=-1, dtype=np.int32).T
        part[:] = whole if scale == 1 else whole / scale
