"""A whole tag tick, against a bare PyBullet loop in the same level with 8 capsules and 64 rays."""

import dataclasses
import time
from pathlib import Path
from random import Random

import numpy as np
import pybullet

import sandbox
import worlds
from benchmarks.workloads import seconds_a_tick
from sandbox.brains.push import PushBreeder, PushRunSettings, vocabulary

LEVELS = range(100, 104)
GAMES = 200
TICKS = 600  # a game of 30 s
REPEATS = 3  # in turn with the baseline; the best of each is kept

_RAYS = " ".join(f"wall-{ray}" for ray in range(8))
_ROAM = "open-way away-from-walls VECTOR.+ move"


def main(scratch: Path) -> None:
    workloads = {
        "random programs that read all rays": [_random_teams("", scratch)],
        "eight more such line-ups": [_random_teams(str(n), scratch) for n in range(8)],
        "pursuer against evader": [["pursuer", "evader"]],
    }
    for rooms in (12, 120):
        levels = [worlds.generate(seed=seed, rooms=rooms) for seed in LEVELS]
        for name, line_ups in workloads.items():
            rows = np.array([_measure(teams, rooms, levels) for teams in line_ups])
            (ours, fresh, bare), ratios = rows.mean(axis=0), rows[:, 2] / rows[:, 0]
            spread = f" ({ratios.min():.1f} to {ratios.max():.1f})" if len(rows) > 1 else ""
            print(
                f"{rooms} rooms, {name}: {ours * 1e6:.1f} µs a tick against {bare * 1e6:.0f},"
                f" {bare / ours:.1f} times as fast{spread}; {fresh * 1e6:.1f} µs with fresh levels",
                flush=True,
            )


def _measure(teams: list, rooms: int, levels: list[worlds.Level]) -> np.ndarray:
    """Seconds a tick: ours in those levels and in fresh ones, and the bare loop's."""
    line, rounds = ["tag", *teams, "--workers", 1, "--set", f"world.rooms={rooms}"], []
    same = ["--set", f"world.levels={LEVELS[0]}-{LEVELS[-1]}"]
    for _ in range(REPEATS):
        ticks = (seconds_a_tick(*line, *each, games=GAMES) for each in (same, []))
        rounds.append((*ticks, np.mean([_bare_tick(level) for level in levels])))
    return np.min(rounds, axis=0)


def _random_teams(name: str, scratch: Path) -> list[Path]:
    """Each reads the rays, runs 50 to 100 points of random code, and roams."""
    game, paths = sandbox.find_game("tag"), []
    for member in ("seeker", "runner"):
        code = PushBreeder(game, member, PushRunSettings()).code
        random = code.program(Random(member + name), 100, 50)
        program = vocabulary(game).parse(f"( {_RAYS} {random} {_ROAM} )")
        idle = sandbox.load_team("tag", f"{member}s", "idle")
        paths.append(scratch / f"{member}{name}.toml")
        dataclasses.replace(idle, genomes={member: program}).save(paths[-1])
    return paths


def _bare_tick(level: worlds.Level) -> float:
    """Force in, step, state and rays out. Building the scene is not counted."""
    client = pybullet.connect(pybullet.DIRECT)
    assert client == 0
    bodies, rng = _build(level), np.random.default_rng(0)
    forces = np.repeat(rng.normal(0, 100, (TICKS // 20, 8, 3)) * (1, 1, 0), 20, axis=0).tolist()
    angles = np.arange(8) * np.pi / 4
    rays = 30 * np.tile(np.c_[np.cos(angles), np.sin(angles), np.zeros(8)], (8, 1))
    where = [pybullet.getBasePositionAndOrientation(body)[0] for body in bodies]
    distances, velocities = np.zeros(64), np.zeros((8, 3))
    started = time.perf_counter()
    for force in forces:
        for body in range(8):
            pybullet.applyExternalForce(
                bodies[body], -1, force[body], where[body], pybullet.WORLD_FRAME
            )
        pybullet.stepSimulation()
        where = [pybullet.getBasePositionAndOrientation(body)[0] for body in bodies]
        velocities[:] = [pybullet.getBaseVelocity(body)[0] for body in bodies]
        starts = np.repeat(where, 8, axis=0)
        hits = pybullet.rayTestBatch(starts.tolist(), (starts + rays).tolist())
        distances[:] = [hit[2] for hit in hits]
    elapsed = time.perf_counter() - started
    pybullet.disconnect()
    return elapsed / TICKS


def _build(level: worlds.Level) -> list[int]:
    """The fixed boxes in compounds of 16, which step faster than separate bodies, and no props."""

    def body(shape: int, mass: float = 0, at=(0, 0, 0)) -> int:
        return pybullet.createMultiBody(mass, shape, basePosition=at, useMaximalCoordinates=True)

    pybullet.setTimeStep(1 / 20)
    pybullet.setGravity(0, 0, -9.81)
    body(pybullet.createCollisionShape(pybullet.GEOM_PLANE))
    boxes = sorted(level.boxes, key=lambda box: (box.center[0] // 24, box.center[1]))
    for first in range(0, len(boxes), 16):
        # As lists: pybullet crashes on tuples here.
        centres, halves = ([list(box[i]) for box in boxes[first : first + 16]] for i in (1, 2))
        kinds = [pybullet.GEOM_BOX] * len(centres)
        body(
            pybullet.createCollisionShapeArray(
                kinds, halfExtents=halves, collisionFramePositions=centres
            )
        )
    capsule = pybullet.createCollisionShape(pybullet.GEOM_CAPSULE, radius=0.35, height=1.1)
    bodies = [body(capsule, 70, (*spawn.position[:2], 0.9)) for spawn in level.spawns[:8]]
    for index in bodies:
        pybullet.changeDynamics(
            index, -1, mass=70, localInertiaDiagonal=(0, 0, 0), lateralFriction=0
        )
    return bodies
