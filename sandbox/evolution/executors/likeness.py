"""Whether two processes play alike: digests of their code, and of a reference match."""

import functools
import hashlib
import importlib
import inspect
import math
from collections.abc import Iterable, Iterator
from importlib.metadata import entry_points
from pathlib import Path

import numpy as np

import push_gp
import sandbox
import worlds
from sandbox.match import Fixture, Match
from sandbox.physics.bodies import BODY, sphere
from sandbox.physics.world import World

_REFERENCE_SECONDS = 5.0
_SPHERES, _PILE_UP_TICKS = 8, 40
_FUNCTIONS = (math.sin, math.cos, math.tan, math.atan, math.exp, math.log)


def code_digests(game: str) -> dict[str, str]:
    """By package. A game in one file has none, since the coordinator sends it."""
    homes = {each.__name__: Path(each.__path__[0]) for each in (push_gp, worlds, sandbox)}
    for entry in entry_points(group="evopitch.games", name=game):
        module = Path(inspect.getfile(importlib.import_module(entry.module)))
        homes[game] = module.parent if (module.parent / "__init__.py").exists() else module
    return {name: _source_digest(home) for name, home in homes.items()}


def reference_match(sample: Fixture) -> Fixture:
    return sample._replace(seconds=min(sample.seconds, _REFERENCE_SECONDS), levels=[sample.level])


def match_digest(reference: Fixture) -> str:
    """Of every tick, since a score hides small differences, which grow in a longer game.

    Its teams may neither touch nor calculate, so a pile-up and the maths library are added.
    """
    sums = [function(n / 7) for function in _FUNCTIONS for n in range(1, 500)]
    return _digest([*_trace(reference), *pile_up(), np.array(sums).tobytes()])


def pile_up() -> Iterator[bytes]:
    """The positions, tick by tick, of spheres that are pushed into one another."""
    bodies = np.zeros(_SPHERES, BODY)
    bodies["shape"] = sphere(0.5, 1.0, restitution=0.8, friction=0.5)
    bodies["position"] = [(n % 2 * 3 - 1.4, n // 2 % 2 * 3 - 1.6, n / 3) for n in range(_SPHERES)]
    world = World(bodies)
    try:
        for _ in range(_PILE_UP_TICKS):
            bodies["force"] = -10 * bodies["position"]
            world.step()
            yield bodies["position"].tobytes()
    finally:
        world.close()


def _trace(fixture: Fixture) -> Iterator[bytes]:
    with Match(fixture) as match:
        while not match.over:
            match.step()
            yield match.rules.bodies["position"].tobytes() + match.wiring.actions.tobytes()
        yield repr(match.result()).encode()


@functools.cache  # a process goes on running the code that it loaded, whatever is edited later
def _source_digest(home: Path) -> str:
    """Of a module, or of a package and the TOML at its top, such as the room templates."""
    files = [*home.rglob("*.py"), *home.glob("*.toml")] if home.is_dir() else [home]
    sources = {file.relative_to(home).as_posix(): file for file in files if file.is_file()}
    return _digest(
        name.encode() + b"\0" + sources[name].read_bytes().replace(b"\r\n", b"\n")
        for name in sorted(sources)
    )


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()
