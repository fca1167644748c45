"""JSON, with a line for each room, box and so on, so that it can be read, edited and compared."""

import dataclasses
import json

from worlds.exports.solids import pitch_level
from worlds.level import FORMAT, Level
from worlds.pitch import Pitch


def encode(world: Level | Pitch, suffix: str) -> bytes:
    level = pitch_level(world) if isinstance(world, Pitch) else world
    entries = [f'"format": {FORMAT}', f'"seed": {level.seed}']
    for name in ("rooms", "doors", "boxes", "props", "spawns"):
        rows = ",".join(f"\n    {json.dumps(item._asdict())}" for item in getattr(level, name))
        entries.append(f'"{name}": [{rows}\n  ]' if rows else f'"{name}": []')
    if isinstance(world, Pitch):
        measures = dataclasses.asdict(world) | {"hoops": world.hoops, "bubble": world.bubble}
        entries.append(f'"pitch": {json.dumps(measures)}')
    return ("{\n  " + ",\n  ".join(entries) + "\n}\n").encode()
