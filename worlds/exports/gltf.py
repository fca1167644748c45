"""glTF, as one file with a mesh for each kind of thing."""

# trimesh is only partly annotated.
# mypy: allow-untyped-calls

from collections import defaultdict

import numpy as np
import trimesh
from trimesh.exchange.gltf import export_glb, export_gltf
from trimesh.transformations import euler_matrix
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from worlds.exports.solids import Solid, rgb, solids
from worlds.level import Level
from worlds.pitch import Pitch

_Y_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])  # (x, y, z) @ this is (x, z, -y)
_GAMMA = 2.2  # glTF's colours are linear


def encode(world: Level | Pitch, suffix: str) -> bytes:
    kinds: dict[str, list[Solid]] = defaultdict(list)
    for solid in solids(world):
        kinds[solid.kind].append(solid)
    scene = trimesh.Scene()
    for index, (kind, parts) in enumerate(kinds.items()):
        scene.add_geometry(_mesh(parts), geom_name=kind, node_name=f"{kind}_{index}")
    if suffix == ".glb":
        return export_glb(scene)
    return export_gltf(scene, merge_buffers=True, embed_buffers=True)["model.gltf"]


def _mesh(parts: list[Solid]) -> trimesh.Trimesh:
    cube = trimesh.creation.box(extents=(2, 2, 2))
    corners = cube.vertices * np.array([part.half_extents for part in parts])[:, None]
    for index, part in enumerate(parts):
        if any(part.turn):
            corners[index] = corners[index] @ euler_matrix(*part.turn)[:3, :3].T
    corners += np.array([part.center for part in parts])[:, None]
    faces = cube.faces + len(cube.vertices) * np.arange(len(parts))[:, None, None]
    material = PBRMaterial(
        name=parts[0].kind,
        baseColorFactor=[*(channel**_GAMMA for channel in rgb(parts[0].colour)), 1.0],
        metallicFactor=0.0,
        roughnessFactor=0.9,
    )
    return trimesh.Trimesh(
        corners.reshape(-1, 3) @ _Y_UP,
        faces.reshape(-1, 3),
        visual=TextureVisuals(material=material),
        process=False,
    )
