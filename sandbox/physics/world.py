"""A Bullet world, stepped by a tick at a time, that keeps an array of bodies up to date."""

import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

from push_gp.jit import bound, inline, kernel
from push_gp.vectors import ZERO, load, store
from sandbox.clock import TICK_SECONDS
from sandbox.physics import bullet
from sandbox.physics.bodies import BODY, Body, Form, position, previous
from sandbox.physics.creation import create, reset

# Testing every pair beats a tree of boxes only in a scene this small.
_SMALL_SCENE = 32
# Connecting takes 18 ms and resetting 0.5, and a reset world plays the same bits as a new one.
_KEPT_CONNECTIONS = 4
_idle_connections: list[int] = []

# Compiled code reads the connection from a record, so that a closed world cannot be stepped.
_LINK = np.dtype(
    [("connection", np.intp), ("created", "i8"), ("answers", np.intp, (2,)), ("tight", "?")]
)


class World:
    """Has a Bullet connection to itself until it is closed or dropped.

    A body enters the world on the first step after it is given a form, so rules can add bodies.

    Bullet stretches the bounds of a body that enters, or comes back, to where it last was or to the
    origin, and tests it against all that lies between for as long as it rests. A `tight` world
    prevents that, which is many times faster in a large level. Props then fall asleep at other
    moments, so the choice is part of a game's rules.
    """

    def __init__(self, bodies: NDArray[np.void], gravity: float = 0.0, tight: bool = False) -> None:
        if bodies.dtype != BODY or bodies.ndim != 1:
            raise ValueError("a world takes an array of BODY")
        link = np.zeros(1, _LINK)
        link["tight"], self.step = tight, bound(_step, link, bodies)
        link["connection"] = connection = (
            _idle_connections.pop() if _idle_connections else _connect()
        )
        self.close = weakref.finalize(self.step, _release, link)
        self.close.atexit = False
        _reset(connection, len(bodies) <= _SMALL_SCENE, float(gravity))


def _release(link: NDArray[np.void]) -> None:
    connection, link["connection"] = link["connection"].item(), 0
    if len(_idle_connections) < _KEPT_CONNECTIONS:
        _idle_connections.append(connection)
    else:
        _disconnect(connection)


@kernel
def _connect() -> int:
    connection = bullet.connect()
    if connection == 0:
        raise RuntimeError("Bullet refused a connection")
    return connection


@kernel
def _disconnect(connection: int) -> None:
    bullet.disconnect(connection)


@kernel
def _reset(connection: int, small: bool, gravity: float) -> None:
    reset(connection, small, gravity)


@kernel
def _step(links: Any, bodies: Any) -> None:
    link = links[0]
    connection = link.connection
    if connection == 0:
        raise RuntimeError("this world is closed")
    while link.created < len(bodies) and bodies[link.created].shape.form != Form.NONE:
        body = bodies[link.created]
        create(connection, link.created, body)
        body.parked = not body.absent  # so that Bullet hears which it is
        link.created += 1
    for index in range(link.created):
        if bodies[index].shape.mass > 0.0:
            _send(connection, index, bodies[index], link.tight)
    bullet.submit(connection, bullet.step_command(connection), bullet.STEP_COMPLETED)
    for index in range(link.created):
        body = bodies[index]
        if body.shape.mass > 0.0 and not body.absent:
            store(body.previous, position(body))
            if body.shape.form == Form.CAPSULE:
                _read_state(link, index, body)
            else:
                _read_bounds(connection, index, body)


@inline
def _send(connection: int, index: int, body: Body, tight: bool) -> None:
    comes_or_goes = body.parked != body.absent
    if comes_or_goes:
        _set_layers(connection, index, 0 if body.absent else body.shape.layers)
        _set_activation(connection, index, bullet.SLEEP if body.absent else bullet.NEVER_SLEEP)
        body.parked, body.placed = body.absent, True
    if body.absent:
        return
    if body.placed:
        command = bullet.pose_command(connection, index)
        bullet.set_position(command, body.position[0], body.position[1], body.position[2])
        bullet.set_velocity(command, body.velocity.ctypes.data)
        bullet.submit(connection, command, bullet.COMMAND_COMPLETED)
        if comes_or_goes and tight:
            _set_layers(connection, index, body.shape.layers)
        if body.shape.form == Form.BOX:
            _set_activation(connection, index, bullet.WAKE)
        body.placed = False
    if load(body.force) != ZERO:
        # One command a body: Bullet scrambles a command that holds several forces.
        command = bullet.force_command(connection)
        force, centre = body.force.ctypes.data, body.position.ctypes.data
        bullet.add_force(command, index, bullet.BASE_LINK, force, centre, bullet.WORLD_FRAME)
        bullet.submit(connection, command, bullet.COMMAND_COMPLETED)


@inline
def _set_layers(connection: int, index: int, layers: int) -> None:
    """This also makes Bullet forget the body's bounds, and what they overlap."""
    command = bullet.filter_command(connection)
    bullet.set_group_and_mask(command, index, bullet.BASE_LINK, layers, layers)
    bullet.submit(connection, command, bullet.COMMAND_COMPLETED)


@inline
def _set_activation(connection: int, index: int, state: int) -> None:
    command = bullet.dynamics_command(connection)
    bullet.set_activation(command, index, state)
    bullet.submit(connection, command, bullet.COMMAND_COMPLETED)


@inline
def _read_bounds(connection: int, index: int, body: Body) -> None:
    """Read position as the centre of the bounding box, and velocity as the distance moved.

    That costs a twelfth as much as reading the state, since Bullet copies room for 128 joints with
    each of those. It is the same but for rounding, unless gravity is pressing the body on another.
    """
    command = bullet.bounds_command(connection, index)
    status = bullet.submit(connection, command, bullet.BOUNDS_COMPLETED)
    low, high = body.position, body.velocity
    bullet.read_bounds(status, bullet.BASE_LINK, low.ctypes.data, high.ctypes.data)
    store(body.position, (load(low) + load(high)) * 0.5)
    store(body.velocity, (position(body) - previous(body)) / TICK_SECONDS)


@inline
def _read_state(link: Any, index: int, body: Body) -> None:
    command = bullet.state_command(link.connection, index)
    status = bullet.submit(link.connection, command, bullet.STATE_COMPLETED)
    answers = link.answers  # where Bullet says that the position and the velocity are
    bullet.read_state(status, 0, 0, 0, 0, answers.ctypes.data, answers[1:].ctypes.data, 0)
    bullet.copy_bytes(body.position.ctypes.data, answers[0], body.position.nbytes)
    bullet.copy_bytes(body.velocity.ctypes.data, answers[1], body.velocity.nbytes)
