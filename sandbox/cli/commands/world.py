"""`evopitch world`."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli import options
from sandbox.errors import InputError


def world(
    out: Annotated[
        Path,
        typer.Option(
            metavar="PATH", help="A .json, .png, .svg, .gltf, .glb or .urdf file, or a folder."
        ),
    ],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the level. Default: 0.")
    ] = None,
    rooms: Annotated[
        str | None, typer.Option(metavar="N|A-B", help="A number or a range. Default: 12.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="Write this many, as PATH/<seed>.json.")
    ] = None,
    templates: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of your own rooms.")
    ] = None,
    pitch: Annotated[bool, typer.Option("--pitch", help="The quidditch pitch instead.")] = False,
    force: options.Force = False,
) -> None:
    """Generate a level, and save it as data, a plan or a 3D model."""
    from sandbox.cli.worlds import write_levels, write_pitch

    if not pitch:
        write_levels(out, seed or 0, "12" if rooms is None else rooms, count, templates, force)
    elif (seed, rooms, count, templates) == (None,) * 4:
        write_pitch(out, force)
    else:
        raise InputError("there is one pitch: leave out --seed, --rooms, --count and --templates")
