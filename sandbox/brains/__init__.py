"""Brains: senses in, actions out. Each kind is one module or package."""

from typing import Any

from sandbox.brains.base import BrainKind
from sandbox.brains.fuzzy import FuzzyKind
from sandbox.brains.neat import NeatKind
from sandbox.brains.network import NetworkKind
from sandbox.brains.push import PushKind

# The kinds that can be evolved and kept in a team file.
KINDS: dict[str, BrainKind[Any]] = {
    kind.name: kind for kind in (PushKind(), NeatKind(), NetworkKind(), FuzzyKind())
}
