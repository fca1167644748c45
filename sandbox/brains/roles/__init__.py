"""Roles: sets of behaviours, in plain Python, that an agent takes up and drops as it plays."""

from sandbox.brains.roles.actor import Actor, Behaviour, Message, Role
from sandbox.brains.roles.behaviours import (
    Drop,
    Exclusive,
    Itinerary,
    Observer,
    OneShot,
    Parallel,
    Periodic,
    RoleFactory,
    Sequence,
    StateMachine,
    Stop,
    TakeUp,
    Wait,
)
from sandbox.brains.roles.brain import RoleBrain
from sandbox.brains.roles.messaging import Client, Listener, Server

__all__ = [
    "Actor",
    "Behaviour",
    "Client",
    "Drop",
    "Exclusive",
    "Itinerary",
    "Listener",
    "Message",
    "Observer",
    "OneShot",
    "Parallel",
    "Periodic",
    "Role",
    "RoleBrain",
    "RoleFactory",
    "Sequence",
    "Server",
    "StateMachine",
    "Stop",
    "TakeUp",
    "Wait",
]
