"""The instruction set. Importing a family's module enters its instructions in the registry."""

from push_gp.instructions import code, control, literals, names, numbers, ports, stacks, vector
from push_gp.instructions.registry import OPERATIONS

__all__ = [
    "OPERATIONS",
    "code",
    "control",
    "literals",
    "names",
    "numbers",
    "ports",
    "stacks",
    "vector",
]
