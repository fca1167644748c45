"""How a person plays a game with keyboard and mouse, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    """While its button is down, a boolean is true, or a vector lies along the line of sight."""

    button: str  # as Panda3D names it; none for an action that is always given
    action: str
    help: str
    reach: float = 0.0  # the vector's length


@dataclass(frozen=True)
class Keymap:
    move: str  # the vector action that W, A, S and D give, if any
    effort: float = 1.0  # its length, which Shift raises to 1
    flies: bool = False  # whether it follows the line of sight up and down too
    keys: tuple[Key, ...] = ()
    gauges: tuple[str, ...] = ()  # senses to show
