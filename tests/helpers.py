import dataclasses
import functools
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

import sandbox
from sandbox.brains.push import PushBreeder, PushRunSettings, vocabulary
from sandbox.viewer.extra import VIEWER_PYTHON_VERSION

EVOPITCH = str(Path(sys.executable).with_name("evopitch"))
QUIDDITCH, TAG = sandbox.find_game("quidditch"), sandbox.find_game("tag")
PATIENCE_SECONDS = 120  # only a failing test waits so long

# By version, so that a missing Panda3D fails the tests wherever it could be installed.
HAS_VIEWER = sys.version_info[:2] <= VIEWER_PYTHON_VERSION
requires_viewer = pytest.mark.skipif(not HAS_VIEWER, reason="Panda3D has no build for this Python")


def stopped_clock(monkeypatch, module, now=0.0):
    """In place of that module's `time`. It moves only when a test sets its `now`."""
    clock = SimpleNamespace(now=now, monotonic=lambda: clock.now)
    monkeypatch.setattr(f"{module}.time", clock)
    return clock


def team_of(side, default="( )", **programs):
    """A quidditch team from the texts of its programs."""
    idle, parse = sandbox.load_team("quidditch", side, "idle"), vocabulary(QUIDDITCH).parse
    genomes = {member: parse(programs.get(member, default)) for member in idle.genomes}
    return dataclasses.replace(idle, genomes=genomes)


@functools.cache
def _code(role):
    return PushBreeder(QUIDDITCH, role, PushRunSettings()).code


def random_teams(seed):
    """A team of random programs for each seat."""
    rng = Random(seed)
    return [
        team_of(side.name, **{m: _code(r).program(rng, 60).text for m, r in side.members.items()})
        for side, _ in QUIDDITCH.seats
    ]


def files_in(folder):
    found = sorted(path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {str(path.relative_to(folder)): path.read_bytes() for path in found}


def smoke(out, **options):
    """The run that the `smoke_run` fixture holds, unless told otherwise."""
    defaults = {"preset": "smoke", "seed": 7, "workers": 1}
    return sandbox.evolve("quidditch", out=out, **defaults | options)
