"""Making Bullet's side of a world and of its bodies."""

import math

import numpy as np

from push_gp.jit import helper, inline
from sandbox.clock import TICK_SECONDS
from sandbox.physics import bullet
from sandbox.physics.bodies import Body, Form, half_extents, position

SOLVER_ITERATIONS = 10
CONTACT_ERP = 0.5  # the share of an overlap that one tick undoes
BOX_MARGIN = 0.001  # m by which corners are rounded

# Bullet uses a new inertia only from the second step on, so until then it must be vast.
_UNTURNABLE_MASS = 1e30

_ZEROS = np.zeros(3)
_UP = np.array([0.0, 0.0, 1.0])
_UNTURNED = np.array([0.0, 0.0, 0.0, 1.0])


@inline
def reset(connection: int, small: bool, gravity: float) -> None:
    """Start from nothing: a world that is merely rearranged remembers its old contacts."""
    command = bullet.reset_command(connection)
    bullet.set_reset_flags(command, bullet.PLAIN_WORLD | (bullet.SIMPLE_BROADPHASE * small))
    bullet.submit(connection, command, bullet.RESET_COMPLETED)

    command = bullet.parameters_command(connection)
    bullet.set_time_step(command, TICK_SECONDS)
    bullet.set_gravity(command, 0.0, 0.0, -gravity)
    bullet.set_solver_iterations(command, SOLVER_ITERATIONS)
    bullet.set_contact_erp(command, CONTACT_ERP)
    # Bodies that land must be lifted out of the floor without being thrown back up. In flight we
    # want the opposite: a body that moves by its velocity alone.
    bullet.set_split_impulse(command, gravity != 0.0)
    bullet.set_ordered_pairs(command, 1)
    bullet.submit(connection, command, bullet.COMMAND_COMPLETED)


@helper
def create(connection: int, index: int, body: Body) -> None:
    """A plain rigid body, which is what `pybullet` calls maximal coordinates."""
    shape = body.shape
    status = _create_floor(connection) if shape.form == Form.FLOOR else _create(connection, body)
    if bullet.created_body(status) != index:
        raise RuntimeError("Bullet numbered a body out of turn")

    command = bullet.dynamics_command(connection)
    bullet.set_linear_damping(command, index, 1.0 - math.exp(-shape.drag))
    bullet.set_friction(command, index, bullet.BASE_LINK, shape.friction)
    bullet.set_restitution(command, index, bullet.BASE_LINK, shape.restitution)
    if shape.form == Form.BOX:
        bullet.set_margin(command, index, BOX_MARGIN)
    if _is_upright(body):
        # No inertia means no turning. Without the mass in the same command it means NaN.
        bullet.set_mass(command, index, bullet.BASE_LINK, shape.mass)
        bullet.set_inertia(command, index, bullet.BASE_LINK, _ZEROS.ctypes.data)
    bullet.submit(connection, command, bullet.COMMAND_COMPLETED)


@inline
def _is_upright(body: Body) -> bool:
    return body.shape.mass > 0.0 and body.shape.form != Form.SPHERE


@inline
def _create(connection: int, body: Body) -> int:
    at, half, form = position(body), half_extents(body), body.shape.form
    if not (min(half) > 0.0 and body.shape.mass >= 0.0 and math.isfinite(sum(at) + sum(half))):
        raise ValueError("a body needs a finite position, a positive size and no negative mass")
    command = bullet.body_command(connection)
    if form == Form.CAPSULE:
        bullet.set_body_shape(command, bullet.CAPSULE_SHAPE)
        bullet.set_body_extents(command, half.x, half.x, 2.0 * (half.z - half.x))
    else:
        bullet.set_body_shape(
            command, bullet.BOX_SHAPE if form == Form.BOX else bullet.SPHERE_SHAPE
        )
        bullet.set_body_extents(command, half.x, half.y, half.z)
    bullet.set_body_position(command, at.x, at.y, at.z)
    bullet.set_body_mass(command, _UNTURNABLE_MASS if _is_upright(body) else body.shape.mass)
    return bullet.submit(connection, command, bullet.BODY_CREATED)


@inline
def _create_floor(connection: int) -> int:
    command = bullet.shape_command(connection)
    bullet.add_plane(command, _UP.ctypes.data, 0.0)
    plane = bullet.created_shape(bullet.submit(connection, command, bullet.SHAPE_CREATED))
    # Nothing draws it. But left without a look, a plane is given a texture that takes 0.5 ms.
    command = bullet.visual_command(connection)
    bullet.add_visual_box(command, _UP.ctypes.data)
    look = bullet.created_visual(bullet.submit(connection, command, bullet.VISUAL_CREATED))
    command = bullet.assembly_command(connection)
    origin, unturned = _ZEROS.ctypes.data, _UNTURNED.ctypes.data
    bullet.set_assembly_base(command, 0.0, plane, look, origin, unturned, origin, unturned)
    bullet.use_maximal_coordinates(command)
    return bullet.submit(connection, command, bullet.ASSEMBLY_CREATED)
