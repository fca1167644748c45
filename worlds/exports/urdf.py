"""URDF: one fixed link made of boxes, so that it needs no other file."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from worlds.exports.solids import rgb, solids
from worlds.level import Level
from worlds.pitch import Pitch


def encode(world: Level | Pitch, suffix: str) -> bytes:
    robot = Element("robot", name="pitch" if isinstance(world, Pitch) else f"level_{world.seed}")
    parts = solids(world)
    for kind, colour in {part.kind: part.colour for part in parts}.items():
        material = SubElement(robot, "material", name=kind)
        SubElement(material, "color", rgba=_numbers([*rgb(colour), 1]))

    link = SubElement(robot, "link", name="level")
    inertial = SubElement(link, "inertial")
    SubElement(inertial, "mass", value="0")  # to Bullet, immovable
    SubElement(inertial, "inertia", dict.fromkeys(("ixx", "ixy", "ixz", "iyy", "iyz", "izz"), "0"))
    for index, part in enumerate(parts):
        size = _numbers(2 * half for half in part.half_extents)
        visual = SubElement(link, "visual")
        for element in (visual, SubElement(link, "collision", name=f"{part.kind}_{index}")):
            SubElement(element, "origin", xyz=_numbers(part.center), rpy=_numbers(part.turn))
            SubElement(SubElement(element, "geometry"), "box", size=size)
        SubElement(visual, "material", name=part.kind)
    indent(robot)
    return tostring(robot, encoding="utf-8", xml_declaration=True) + b"\n"


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{round(value, 6):.12g}" for value in values)
