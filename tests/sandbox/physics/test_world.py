"""Our calls to Bullet's C API, against `pybullet`'s Python functions on a connection of theirs."""

import math

import numpy as np
import pybullet
import pytest

from sandbox.clock import TICK_SECONDS
from sandbox.physics.bodies import BODY, Form, Shape, sphere
from sandbox.physics.creation import BOX_MARGIN, CONTACT_ERP, SOLVER_ITERATIONS
from sandbox.physics.world import World

TICKS = 100


def crowd(seed, count):
    """Weightless spheres that are pushed together: shapes, starting places, forces, gravity."""
    rng = np.random.default_rng(seed)
    shapes = [
        sphere(*rng.uniform((0.4, 20), (0.9, 80)), drag=i % 2, restitution=0.5, layers=1 + i % 3)
        for i in range(count)
    ]
    starts = rng.uniform(-6, 6, (count, 3))
    forces = rng.normal(0, 100, (TICKS, count, 3)) - 30 * starts
    forces[:, 0] = 0
    return shapes, starts, forces, 0.0


def room():
    """One capsule lands and runs at a wall, and another shoves a box along the floor."""
    capsule = Shape(Form.CAPSULE, (0.35, 0.35, 0.9), 70)
    prop, wall = Shape(Form.BOX, (0.4,) * 3, 40, friction=0.5), Shape(Form.BOX, (0.2, 9, 3), 0)
    floor = Shape(Form.FLOOR, (0, 0, 0), 0, friction=1)
    starts = np.array([(-9, 4, 0.9), (0, 0, 1.5), (-8, 4, 0.4), (5, 0, 3), (0, 0, 0)])
    forces = np.zeros((30, 5, 3))
    forces[:, :2, 0] = 500
    return [capsule, capsule, prop, wall, floor], starts, forces, 9.81


def bodies_of(shapes):
    bodies = np.zeros(len(shapes), BODY)
    bodies["shape"] = shapes
    return bodies


def ours(shapes, starts, forces, gravity, tight=False):
    bodies = bodies_of(shapes)
    bodies["position"] = starts
    world, track = World(bodies, gravity, tight), []
    for tick, force in enumerate(forces):
        bodies["force"] = force
        if tick == 10:
            bodies[1]["position"], bodies[1]["velocity"] = (0, 0, 2), (3, 2, 1)
            bodies[1]["placed"] = True
        world.step()
        track.append([bodies["position"].copy(), bodies["velocity"].copy()])
    world.close()
    return np.array(track)


def create_theirs(shape, start, client):
    radius, _, half_height = shape.half_extents
    geometry = {
        Form.SPHERE: {"shapeType": pybullet.GEOM_SPHERE, "radius": radius},
        Form.CAPSULE: {
            "shapeType": pybullet.GEOM_CAPSULE,
            "radius": radius,
            "height": 2 * (half_height - radius),
        },
        Form.BOX: {"shapeType": pybullet.GEOM_BOX, "halfExtents": shape.half_extents},
        Form.FLOOR: {"shapeType": pybullet.GEOM_PLANE},
    }[shape.form]
    made = pybullet.createCollisionShape(**geometry, **client)
    upright = shape.mass and shape.form != Form.SPHERE
    body = pybullet.createMultiBody(
        1e30 if upright else shape.mass,
        made,
        basePosition=start,
        useMaximalCoordinates=True,
        **client,
    )
    material = {"lateralFriction": shape.friction, "restitution": shape.restitution}
    if shape.form == Form.BOX:
        material["collisionMargin"] = BOX_MARGIN
    if upright:
        material |= {"mass": shape.mass, "localInertiaDiagonal": (0, 0, 0)}
    pybullet.changeDynamics(body, -1, linearDamping=1 - math.exp(-shape.drag), **material, **client)
    if shape.mass:
        pybullet.setCollisionFilterGroupMask(body, -1, shape.layers, shape.layers, **client)


def theirs(shapes, starts, forces, gravity):
    client = {"physicsClientId": pybullet.connect(pybullet.DIRECT)}
    pybullet.setGravity(0, 0, -gravity, **client)
    pybullet.setPhysicsEngineParameter(
        fixedTimeStep=TICK_SECONDS,
        numSolverIterations=SOLVER_ITERATIONS,
        contactERP=CONTACT_ERP,
        useSplitImpulse=gravity != 0,
        deterministicOverlappingPairs=1,
        **client,
    )
    for shape, start in zip(shapes, starts, strict=True):
        create_theirs(shape, start, client)
    bodies, track = range(len(shapes)), []
    for tick, force in enumerate(forces):
        if tick == 10:
            pybullet.resetBasePositionAndOrientation(1, (0, 0, 2), (0, 0, 0, 1), **client)
            pybullet.resetBaseVelocity(1, (3, 2, 1), **client)
        for body in bodies:
            at = pybullet.getBasePositionAndOrientation(body, **client)[0]
            pybullet.applyExternalForce(body, -1, force[body], at, pybullet.WORLD_FRAME, **client)
        pybullet.stepSimulation(**client)
        readers = pybullet.getBasePositionAndOrientation, pybullet.getBaseVelocity
        track.append([[read(body, **client)[0] for body in bodies] for read in readers])
    pybullet.disconnect(**client)
    return np.array(track)


@pytest.mark.parametrize(("seed", "count"), [(0, 18), (1, 18), (2, 18), (3, 40)])
def test_trajectories_match_pybullets_through_collisions(seed, count):
    shapes, *scene = crowd(seed, count)
    track = ours(shapes, *scene)
    np.testing.assert_allclose(track, theirs(shapes, *scene), rtol=0, atol=1e-6)
    ghosts = ours([shape._replace(layers=0) for shape in shapes], *scene)
    assert np.abs(track - ghosts).max() > 1, "nothing collided"


def test_a_reused_connection_gives_the_same_bits():
    first = ours(*crowd(0, 18))
    ours(*crowd(5, 40))
    assert ours(*crowd(0, 18)).tobytes() == first.tobytes()


@pytest.mark.parametrize("tight", [False, True])
def test_capsules_and_boxes_under_gravity_move_as_pybullets_do(tight):
    track, expected = ours(*room(), tight), theirs(*room())
    np.testing.assert_allclose(track[:, 0], expected[:, 0], rtol=0, atol=1e-3)
    np.testing.assert_allclose(track[:, 1, :2], expected[:, 1, :2], rtol=0, atol=1e-2)
    assert track[-1, 0, 2, 0] > -7 and 4 < track[-1, 0, 1, 0] < 4.8


def test_the_force_for_a_speed_reaches_that_speed():
    ball = sphere(radius=1, mass=70, drag=2)
    bodies = bodies_of([ball])
    bodies["force"][0, 0] = ball.force_for(18)
    world = World(bodies)
    for _ in range(300):
        world.step()
    assert bodies["velocity"][0] == pytest.approx([18, 0, 0])


def test_a_closed_world_refuses_to_step():
    world = World(bodies_of([sphere(1, 1)]))
    world.close()
    with pytest.raises(RuntimeError, match="closed"):
        world.step()


@pytest.mark.parametrize("shape", [sphere(0, 1), sphere(math.nan, 1), sphere(1, -1)])
def test_a_body_that_bullet_could_not_take_is_refused(shape):
    with pytest.raises(ValueError, match="a body needs"):
        World(bodies_of([shape])).step()
