"""`watch`: frames a second at 720p beside an empty frame's, and a replay's size and opening."""

import os
import statistics
import time
from pathlib import Path

import sandbox
from benchmarks.workloads import evopitch, random_team_files
from sandbox.viewer.direction import Direction
from sandbox.viewer.screen import Screen
from sandbox.viewer.view import View

SIZE, FRAMES = (1280, 720), 150


def main(scratch: Path) -> None:
    crowd = {"world.rooms": 120, "teams.seekers": 8, "teams.runners": 8}
    matches = {
        "quidditch": ("quidditch", [], {}),
        "quidditch, random players": ("quidditch", random_team_files(scratch, 1)[:2], {}),
        "tag": ("tag", ["idle"], {}),
        "tag, 16 in 120 rooms": ("tag", [], crowd),
    }
    for name, (game, teams, settings) in matches.items():
        replay = sandbox.record(game, *teams, seconds=60, settings=settings)
        replay.save(path := scratch / "match.replay", overwrite=True)
        size, plain = path.stat().st_size, replay.poses.nbytes + replay.actions.nbytes
        shot = ("watch", path, "--screenshot", scratch / "x.png")
        opening = statistics.median(evopitch(*shot)[0] for _ in range(3))
        clip, _ = evopitch("watch", path, "--video", scratch / "x.mp4", "--to", 10)
        print(
            f"{name}: {replay.seconds:.0f} s in {size / 1e3:.0f} kB, {size / plain:.2f} of its"
            f" arrays; a screenshot in {opening:.2f} s; video at {300 / clip:.0f} frames a second"
        )
        for software in (False, True) if os.environ.get("DISPLAY") else ():
            print(f"    {_window(replay, software)}")


def _window(replay: sandbox.Replay, software: bool) -> str:
    def rate(draw) -> float:
        draw(0.0)
        started = time.perf_counter()
        for frame in range(FRAMES):
            draw(replay.seconds * frame / FRAMES)
        return FRAMES / (time.perf_counter() - started)

    with Screen(SIZE, window=True, software=software) as screen:
        empty, view = rate(lambda _: screen.render()), View(replay, screen)
        rates = {
            camera: rate(lambda at, c=camera: view.draw(Direction(at, camera=c, selected=0)))
            for camera in ("broadcast", "follow", "overhead")
        }
        listed = ", ".join(f"{camera} {fps:.0f}" for camera, fps in rates.items())
        return f"{screen.renderer}: {listed}; {empty / min(rates.values()):.0f} empty frames' time"
