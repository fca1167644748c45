"""The baseline: 18 spheres through `pybullet`'s Python functions, with no brains and no rules."""

import time

import numpy as np
import pybullet

SPHERES = 18
TICKS = 2400  # a game of 120 s


def seconds_per_tick(games: int) -> float:
    """Force in, step, position and velocity out as arrays. Each game builds its scene afresh."""
    client = pybullet.connect(pybullet.DIRECT)
    assert client == 0  # so the calls below need no client argument, which would slow them
    rng = np.random.default_rng(0)
    starts, forces = rng.uniform(-40, 40, (SPHERES, 3)), rng.uniform(-30, 30, (TICKS, SPHERES, 3))
    positions, velocities = starts.copy(), np.zeros_like(starts)
    started = time.perf_counter()
    for _ in range(games):
        bodies = _build(starts)
        where = starts.tolist()
        for tick in range(TICKS):
            for body, force, at in zip(bodies, forces[tick].tolist(), where, strict=True):
                pybullet.applyExternalForce(body, -1, force, at, pybullet.WORLD_FRAME)
            pybullet.stepSimulation()
            where = [pybullet.getBasePositionAndOrientation(body)[0] for body in bodies]
            positions[:] = where
            velocities[:] = [pybullet.getBaseVelocity(body)[0] for body in bodies]
    elapsed = time.perf_counter() - started
    pybullet.disconnect()
    return elapsed / (games * TICKS)


def _build(starts: np.ndarray) -> list[int]:
    pybullet.resetSimulation()
    pybullet.setTimeStep(1 / 20)
    shape = pybullet.createCollisionShape(pybullet.GEOM_SPHERE, radius=0.5)
    return [
        pybullet.createMultiBody(1, shape, basePosition=at, useMaximalCoordinates=True)
        for at in starts.tolist()
    ]
