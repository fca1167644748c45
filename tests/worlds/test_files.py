import dataclasses
import json
import re
from xml.etree import ElementTree

import numpy as np
import pybullet
import pytest
import trimesh

import worlds
from worlds.exports import SUFFIXES

LEVEL = worlds.generate(4, 6)
ODD_NAME = '<b> & "$x^$" 部屋'


@pytest.fixture
def saved(tmp_path):
    def save(world, suffix):
        worlds.save(world, tmp_path / f"world{suffix}")
        return tmp_path / f"world{suffix}"

    return save


@pytest.fixture
def first_hit():
    """Load a URDF in plain PyBullet, for a function that casts a ray at it."""
    client = pybullet.connect(pybullet.DIRECT)

    def load(path):
        pybullet.loadURDF(str(path), physicsClientId=client)
        pybullet.setGravity(0, 0, -10, physicsClientId=client)
        for _ in range(10):
            pybullet.stepSimulation(physicsClientId=client)

        def cast(start, end):
            body, _, _, point, _ = pybullet.rayTest(start, end, physicsClientId=client)[0]
            return point if body >= 0 else None

        return cast

    yield load
    pybullet.disconnect(client)


def test_a_level_is_read_back_as_it_was_even_from_windows(saved):
    path = saved(LEVEL, ".json")
    assert worlds.read_level(path) == LEVEL
    path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert worlds.read_level(str(path)) == LEVEL


@pytest.mark.parametrize(
    ("section", "key", "value", "message"),
    [
        (None, "format", 2, "format 2 is newer"),
        (None, "format", None, "needs the key format"),
        (None, "rooms", [], "rooms: should have at least 1"),
        (None, "seed", "1", "seed: should be a valid integer"),
        ("boxes", "center", [0, float("nan"), 0], "boxes[0].center[1]: should be a finite"),
        ("boxes", "center", [0, 0], "boxes[0].center[2]: is missing"),
        ("boxes", "center", [1e6, 0, 0], "boxes[0].center[0]: should be less"),
        ("boxes", "center", [1e5, 0, 0], "boxes[0]: reaches more than"),
        ("boxes", "half_extents", [1, 0, 1], "boxes[0].half_extents[1]: should be greater"),
        ("boxes", "kind", "a\nb", "boxes[0].kind: must be printable"),
        ("props", "mass", -1, "props[0].mass"),
        ("rooms", "max", [-99, -99, 6], "rooms[0]: min must be less than max"),
        ("doors", "rooms", [0, 6], "doors[0].rooms: must be two of the rooms 0 to 5"),
        ("spawns", "tags", "seeker", "spawns[0].tags: should be a list"),
    ],
)
def test_bad_levels_are_refused_with_file_place_and_cause(saved, section, key, value, message):
    path = saved(LEVEL, ".json")
    data = json.loads(path.read_text())
    (data[section][0] if section else data)[key] = value
    path.write_text(json.dumps(data))
    with pytest.raises(worlds.WorldError, match=re.escape(f"world.json: {message}")):
        worlds.read_level(path)


@pytest.mark.parametrize("data", [b"", b"[]", b"null", b"{", b"\x89PNG", b"[" * 9999], ids=len)
def test_other_files_are_not_levels(tmp_path, data):
    (tmp_path / "other").write_bytes(data)
    with pytest.raises(worlds.WorldError, match="other: "):
        worlds.read_level(tmp_path / "other")


@pytest.mark.parametrize("world", [LEVEL, worlds.PITCH], ids=["level", "pitch"])
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_saving_again_gives_the_same_bytes_in_one_file(saved, tmp_path, world, suffix):
    assert [saved(world, suffix), saved(world, suffix)] == [*tmp_path.iterdir()] * 2


def test_another_file_is_replaced_only_on_request(saved):
    path, other = saved(LEVEL, ".json"), worlds.generate(5, 2)
    with pytest.raises(worlds.WorldError, match="exists"):
        worlds.save(other, path)
    assert worlds.read_level(path) == LEVEL
    worlds.save(other, path, overwrite=True)
    assert worlds.read_level(path) == other


def test_pybullet_collides_with_the_floor_and_every_box(saved, first_hit):
    level = worlds.generate(1, 40)
    cast = first_hit(saved(level, ".urdf"))
    for (x, y, _), _ in level.spawns:
        assert cast((x, y, 9), (x, y, -1))[2] == pytest.approx(0, abs=0.01)
    for _, (x, y, z), half, *_ in (*level.boxes, *level.props):
        assert cast((x, y, 9), (x, y, -1))[2] == pytest.approx(z + half[2], abs=0.01)


def test_the_hoops_of_the_pitch_are_rings(saved, first_hit):
    cast = first_hit(saved(worlds.PITCH, ".urdf"))
    x, y, z = worlds.PITCH.hoops[0][0]
    for radius, solid in ((0, False), (1.9, False), (2.1, True), (2.4, False)):
        across, up = y + 0.6 * radius, z + 0.8 * radius
        assert bool(cast((x - 1, across, up), (x + 1, across, up))) == solid


def test_the_pitch_as_json_is_a_level_with_its_measures(saved):
    path = saved(worlds.PITCH, ".json")
    assert worlds.read_level(path).rooms[0].max == worlds.PITCH.bubble
    assert json.loads(path.read_text())["pitch"]["length"] == worlds.PITCH.length


@pytest.mark.parametrize("suffix", [".gltf", ".glb"])
def test_gltf_has_every_box_with_y_up(saved, suffix):
    scene = trimesh.load(saved(LEVEL, suffix))
    faces = sum(len(mesh.faces) for mesh in scene.geometry.values())
    assert faces == 12 * (len(LEVEL.boxes) + len(LEVEL.props) + 1)
    north = max(room.max[1] for room in LEVEL.rooms) + 0.2
    assert np.allclose([*scene.bounds[:, 1], scene.bounds[0, 2]], [-0.5, 6, -north])
    assert scene.geometry["floor"].volume > 0


def test_names_stay_text(saved, first_hit):
    level = dataclasses.replace(
        LEVEL,
        rooms=tuple(room._replace(kind=ODD_NAME) for room in LEVEL.rooms),
        boxes=tuple(box._replace(kind=ODD_NAME) for box in LEVEL.boxes),
    )
    assert ODD_NAME in ElementTree.parse(saved(level, ".svg")).getroot().itertext()
    materials = ElementTree.parse(saved(level, ".urdf")).findall("material")
    assert ODD_NAME in [material.get("name") for material in materials]
    first_hit(saved(level, ".urdf"))
    assert worlds.read_level(saved(level, ".json")) == level
