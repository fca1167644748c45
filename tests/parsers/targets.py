"""Every parser of ours, and the one property that they share.

Any input is refused with a message that names its file, or gives a value that can be used.
"""

import contextlib
import functools
import io
import re
import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import sandbox
import worlds
from games.arena.trail_file import read_trails
from push_gp.vocabulary import STANDARD
from sandbox import InputError, RunFolder
from sandbox.brains import KINDS
from sandbox.cli.options import settings_from
from sandbox.config import configure, file_layer, user_layers
from sandbox.evolution.checkpoint import read_checkpoint, read_founders
from sandbox.evolution.executors import Where, cluster_file
from sandbox.evolution.log import read_log
from sandbox.live.door import checked_token
from sandbox.live.protocol import FROM_CLIENT, FROM_SERVER, decoded
from sandbox.live.verdicts import Verdicts
from sandbox.lookup import load_teams
from sandbox.match_file import read_match
from sandbox.teams import read_team
from sandbox.viewer.direction import find_figure, picture_size
from tests.parsers import samples, uses
from tests.parsers.samples import ARENA, QUIDDITCH, STORED, TAG

_OWN_ERRORS = (InputError, worlds.WorldError)


class Target(NamedTuple):
    file: str  # where the input is put, among the files that `furnish` makes
    read: Callable[[Path], Any]
    samples: Callable[[], list[bytes]]
    use: Callable[[Any], object] = repr
    blames: str | None = None  # a pattern that a refusal has; by default, the file's name
    refusal: Any = _OWN_ERRORS
    holds_paths: bool = False


def furnish(folder: Path) -> Path:
    """Make the files that inputs refer to. Returns the folder in which to `check`."""
    home = folder / "home"
    shutil.copytree(STORED / "format-1-tag-neat", home / "run")
    samples.furnish(home)
    return home


def check(target: Target, data: bytes, home: Path) -> bool:
    """Whether the input was accepted. Raises if the property does not hold."""
    if target.holds_paths:  # which must not lead out of the folder
        data = re.sub(rb"[/~]|\\(?:u|U0000)00(?:2[fF]|7[eE])", b"_", data)
    path = Path(target.file)
    with contextlib.chdir(home), _holding(path, data):
        try:
            value = target.read(path)
        except target.refusal as error:
            blamed = path.name if target.blames is None else target.blames
            assert re.search(blamed, str(error)), f"names no source: {error}"
            return False
        target.use(value)
    return True


@contextlib.contextmanager
def _holding(path: Path, data: bytes):
    before = path.read_bytes() if path.exists() else b""
    uses.rewrite(path, data)
    try:
        yield
    finally:
        uses.rewrite(path, before)


def _text(path: Path) -> str:
    """As Python decodes a command's arguments, which have no zero byte."""
    return path.read_bytes().replace(b"\0", b"").decode(errors="surrogateescape")


def _brain(kind: str, game: sandbox.game.Game, value: Callable[[str], Any] = str) -> Target:
    """A kind raises ValueError with the cause, to which the reader of the file adds its name."""
    return Target(
        "brain.txt",
        lambda path: KINDS[kind].read(game, value(path.read_bytes().decode(errors="replace"))),
        functools.partial(samples.brains, kind, game),
        functools.partial(uses.genome, kind, game),
        blames="",
        refusal=ValueError,
    )


def _settings(game: sandbox.game.Game) -> Target:
    return Target(
        "settings.toml",
        lambda path: configure(game, [file_layer(game, path)]),
        functools.partial(samples.settings, game),
        functools.partial(uses.config, game),
        holds_paths=True,
    )


def _assignments(path: Path) -> Any:
    return configure(ARENA, user_layers(ARENA, None, settings_from(_text(path).split("\n"))))


def _replay_with(member: str) -> Target:
    """Inside a sound archive, whose checksums would otherwise refuse every change."""

    def read(path: Path) -> Any:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, data in (samples.replay_members() | {member: path.read_bytes()}).items():
                archive.writestr(name, data)
        path.write_bytes(packed.getvalue())
        return sandbox.read_replay(path)

    return Target("match.replay", read, lambda: [samples.replay_members()[member]], uses.replay)


def _checkpoint(path: Path) -> Any:
    config = samples.run_config()
    return read_checkpoint(path, QUIDDITCH, config, to_resume=True), config


def _cluster(path: Path) -> Any:
    with mock.patch.object(cluster_file, "_host", return_value=""):  # so that no name is looked up
        return cluster_file.read_cluster_file(path)


def _messages(kinds: Any) -> Callable[[Path], Any]:
    return lambda path: [decoded(kinds, line) for line in path.read_bytes().splitlines()]


def _verdicts(path: Path) -> Any:
    with contextlib.closing(Verdicts(path, writing=False)) as verdicts:
        return verdicts.standings(), verdicts.life_of("hunter 1", "origin")


def _figure(path: Path) -> Any:
    replay = _followed_replay()
    return replay.scene.figures[find_figure(replay, _text(path))]


@functools.cache
def _followed_replay() -> Any:
    return sandbox.read_replay(STORED / "tag-1.replay")


def _option(read: Callable[[Path], Any], blames: str, *texts: str) -> Target:
    return Target("option.txt", read, _texts(*texts), blames=blames)


def _texts(*texts: str) -> Callable[[], list[bytes]]:
    return lambda: [text.encode() for text in texts]


TARGETS = {
    "push": _brain("push", QUIDDITCH),
    "push-with-bare-names": Target(
        "program.txt",
        lambda path: STANDARD.parse(_text(path), bare_names=True),
        _texts("( 5 1.23 INTEGER.+ ( x ) $y TRUE 1:2:3.5 EXEC.DEFINE double ( FLOAT.DUP ) )"),
        uses.program,
        blames="program",
        refusal=ValueError,
    ),
    "neat": _brain("neat", TAG, str.splitlines),
    "network": _brain("network", ARENA),
    "fuzzy": _brain("fuzzy", ARENA),
    "team": Target("team.toml", read_team, samples.teams, uses.team),
    "team-name": Target(
        "name.txt",
        lambda path: load_teams(_text(path)),
        _texts("run@0", "run", "Kiddie", "seat0-0.toml"),
        blames="",
        holds_paths=True,
    ),
    "quidditch-settings": _settings(QUIDDITCH),
    "arena-settings": _settings(ARENA),
    "set": Target(
        "set.txt",
        _assignments,
        _texts(
            "world.rooms=2-3\nworld.levels=0..99\nteams.bots=2\nTuring=true\nlife.health=50",
            "brain=NEAT\nevolution.population=4\npush.exclude=[CODE, EXEC.Y]\nseed=3",
            "world.levels=level.json\nworld.trails=trails.txt\nteams.bots=1",
        ),
        functools.partial(uses.config, ARENA),
        blames="--set",
        holds_paths=True,
    ),
    "size": _option(lambda p: picture_size(_text(p)), "size|picture", "1280x720", " 640 * 480"),
    "follow": _option(_figure, "follow", "seeker1", " Runner2", "runner", "3"),
    "scheduler": _option(  # which only checks the address, and does not call it
        lambda path: Where(scheduler=_text(path)), "scheduler", "tcp://127.0.0.1:8786", "[::1]:80"
    ),
    "token": _option(lambda path: checked_token(_text(path)), "token", "s3cret-of_some.length"),
    "level": Target("level.json", worlds.read_level, samples.levels, uses.level),
    "templates": Target("rooms.toml", worlds.read_templates, samples.templates, uses.templates),
    "trails": Target(
        "trails.txt", lambda p: read_trails(p.name), _texts(samples.TRAILS), uses.trails
    ),
    "match": Target(
        "match.toml",
        functools.partial(read_match, TAG),
        samples.matches,
        uses.fixture,
        blames="",  # it may be a team's file
        holds_paths=True,
    ),
    "replay": Target("match.replay", sandbox.read_replay, samples.replays, uses.replay),
    "replay-header": _replay_with("replay.json"),
    "replay-events": _replay_with("events"),
    "checkpoint": Target(
        "checkpoint.json",
        _checkpoint,
        samples.checkpoints,
        uses.generation,
        blames="checkpoint.json|config.toml",
    ),
    "founders": Target(
        "founders.json",
        lambda path: (read_founders(path, QUIDDITCH, samples.run_config()), samples.run_config()),
        samples.founders,
        uses.founders,
    ),
    "run-config": Target(
        "run/config.toml",
        lambda path: RunFolder(path.parent).config,
        samples.stored("config.toml"),
        holds_paths=True,
    ),
    "run-log": Target("run/generations.csv", read_log, samples.stored("generations.csv"), uses.log),
    "run-versions": Target(
        "run/versions.toml",
        lambda path: RunFolder(path.parent).recover(),
        samples.stored("versions.toml"),
    ),
    "cluster": Target("cluster.toml", _cluster, samples.clusters),
    "from-client": Target(
        "messages.txt", _messages(FROM_CLIENT), samples.requests, uses.requests, blames=""
    ),
    "from-server": Target(
        "messages.txt", _messages(FROM_SERVER), samples.reports, uses.reports, blames=""
    ),
    "mating": Target(
        "chat.txt", _text, _texts("mateSeason\nfrags -3\ndna 1 20 300 4000 5 6"), uses.chat
    ),
    "verdicts": Target("verdicts.db", _verdicts, samples.verdicts, uses.verdicts),
}
