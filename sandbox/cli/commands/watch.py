"""`evopitch watch`."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli import options


def watch(
    subjects: Annotated[
        list[str],
        typer.Argument(
            metavar="GAME|DIR|REPLAY|LEVEL [TEAM]...",
            help="A game and its teams, runs (RUN or RUN@GENERATION), a replay, or a level file.",
        ),
    ],
    seed: Annotated[int | None, typer.Option(metavar="N", help="The match's. Default: 0.")] = None,
    seconds: options.Seconds = None,
    config: options.Config = None,
    assignments: options.Set = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a .png or .jpg; needs no display.")
    ] = None,
    at: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Its moment. Default: just before a highlight."),
    ] = None,
    video: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a .mp4 or .gif; needs no display.")
    ] = None,
    start: Annotated[
        float | None, typer.Option("--from", metavar="SECONDS", help="Where to start.")
    ] = None,
    stop: Annotated[
        float | None, typer.Option("--to", metavar="SECONDS", help="Where the video ends.")
    ] = None,
    camera: Annotated[
        str | None, typer.Option(metavar="NAME", help="broadcast, follow, overhead or free.")
    ] = None,
    follow: Annotated[
        str | None, typer.Option(metavar="WHOM", help="Such as blue-seeker, quaffle or runner2.")
    ] = None,
    speed: Annotated[float, typer.Option(metavar="X", help="From 0.0625 to 16.")] = 1.0,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="Default: 1280x720; a .gif, 640x360.")
    ] = None,
    fps: Annotated[
        float | None, typer.Option(metavar="N", help="Frames a second. Default: 30; a .gif, 20.")
    ] = None,
    no_overlay: Annotated[
        bool, typer.Option("--no-overlay", help="Leave out the score, feed and markers.")
    ] = False,
    software: Annotated[bool, typer.Option("--software", help="Draw without OpenGL.")] = False,
) -> None:
    """Watch a match or fly through a level, in a window or as a picture or video."""
    from sandbox.cli.console import progress_of
    from sandbox.viewer import sources, watching

    if not sources.is_stored(subjects[0]):
        from sandbox.cli.compiling import attend_to_compiler

        attend_to_compiler()

    with progress_of("frame") as progress:
        watching.watch(
            *subjects,
            seed=seed,
            seconds=seconds,
            config=config,
            settings=options.settings_from(assignments),
            screenshot=screenshot,
            video=video,
            at=at,
            start=start,
            stop=stop,
            camera=camera,
            follow=follow,
            speed=speed,
            size=size,
            fps=fps,
            overlay=not no_overlay,
            software=software,
            progress=progress,
        )
    for path in filter(None, (screenshot, video)):
        print(path)
