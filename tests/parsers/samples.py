"""Valid inputs: the project's own files, the examples in its docs, and what its writers write."""

import contextlib
import functools
import io
import json
import re
import tempfile
import zipfile
from pathlib import Path

import tomli_w

import sandbox
import worlds
from sandbox.brains import KINDS
from sandbox.config import configure, file_layer
from sandbox.live.protocol import Act, Join, Say
from sandbox.live.verdicts import BUILT_IN, HUMAN, Life, Player, Verdicts
from sandbox.match_file import save_match
from sandbox.teams import read_team
from tests.games.arena.pit import pit_level
from tests.sandbox.live.table import Table, fixture_of
from worlds.exports.data import encode

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests" / "stored"
ARENA, QUIDDITCH, TAG = map(sandbox.find_game, ("arena", "quidditch", "tag"))

TRAILS = "3\n4\n\n0 0 0\n10 0 0\n10 10.5 0\n\n-10\n-12\n0\n"


def furnish(folder):
    (folder / "level.json").write_bytes(levels()[0])
    (folder / "trails.txt").write_text(TRAILS)
    save_match(fixture_of("tag", seconds=1, **{"world.rooms": 4}), folder)


def stored(name):
    return lambda: [(STORED / "format-1-tag-neat" / name).read_bytes()]


def teams():
    files = [*ROOT.glob("games/*/teams/*/*.toml"), *STORED.glob("*/champions/*/*.toml")]
    written = [path.read_bytes() for path in sorted(files)]
    with_parts = _examples("teams.md", "brain = ")[0] + _examples("teams.md", ":throw")[0]
    return [*written, with_parts, *_examples("networks.md", "brain = ")]


def brains(kind, game):
    """The text of each genome of that kind in those teams."""
    texts = []
    with tempfile.TemporaryDirectory() as folder:
        for data in teams():
            (path := Path(folder, "team.toml")).write_bytes(data)
            if ((team := read_team(path)).brain, team.game) == (kind, game.name):
                texts += map(KINDS[kind].write, team.genomes.values())
    return [(text if isinstance(text, str) else "\n".join(text)).encode() for text in texts]


def settings(game):
    """A preset, and a file that has every setting."""
    preset = game.preset("smoke")
    every = configure(game, [file_layer(game, preset)]).model_dump(mode="json", exclude_none=True)
    return [preset.read_bytes(), tomli_w.dumps(every).encode()]


def levels():
    return [encode(level, ".json") for level in (pit_level(), worlds.generate(seed=1, rooms=4))]


def templates():
    return [(ROOT / "worlds/built_in.toml").read_bytes(), *_examples("worlds.md", "[rooms.")]


def clusters():
    return _examples("cluster.md", "system = ")


def matches():
    with tempfile.TemporaryDirectory() as folder:
        furnish(Path(folder))
        return [Path(folder, "match.toml").read_bytes()]


def replays():
    return [path.read_bytes() for path in sorted(STORED.glob("*.replay"))]


@functools.cache
def replay_members():
    with zipfile.ZipFile(io.BytesIO(replays()[0])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@functools.cache
def _run():
    """The settings and the checkpoint of a small run with a hall of fame and classes."""
    wanted = {"evolution.population": 3, "evolution.classes": True, "hall_of_fame.size": 2}
    wanted |= {"schedule.first_seconds": 0.1, "benchmark.every": 0, "push.functions": 1}
    wanted |= {"evolution.selection": "lexicase", "evolution.statistics": ["goals"]}
    with tempfile.TemporaryDirectory() as folder:
        run = sandbox.evolve(
            "quidditch", preset="smoke", generations=1, settings=wanted, out=folder, workers=1
        )
        return run.config, json.loads((run.path / "checkpoint.json").read_text())


def run_config():
    return _run()[0]


def checkpoints():
    """As the first release wrote them, with no digest to refuse every change."""
    document = _run()[1] | {"settings": {"seed": run_config().seed}}
    del document["sha256"]
    return [_briefly(document)]


def founders():
    return [_briefly({"format": 1, "teams": _run()[1]["teams"]})]


def _briefly(document):
    """Without long programs, in which most changes would fall."""
    return re.sub(r'"\( [^"]*"', '"quaffle"', json.dumps(document)).encode()


def requests():
    join = Join(protocol=1, name="Ann", sides=["bots"], seat=0, senses=["trail"], view=True)
    act = Act(actions={"move": [0.6, 0.8, 0.0], "fire": True}, axes="world")
    return [b"\n".join(message.encoded() for message in (join, act, Say(text="Hello")))]


def reports():
    """All that a player with a view is sent in a short match."""
    table = Table(fixture_of("arena", **{"world.rooms": 2, "teams.bots": 1}))
    guest, sent = table.admit(view=True, senses=["trail", "health"]), [table.host.hello]
    for _ in range(2):
        table.host.tick()
        table.host.say(guest, "Hello")
    table.host.finish()
    sent += guest.outbox
    scenes = [line for line in sent if line.startswith(b'{"type":"scene"')]
    return [b"\n".join(sent), b"\n".join(line for line in sent if line not in scenes)]


def verdicts():
    with tempfile.TemporaryDirectory() as folder:
        with contextlib.closing(Verdicts(path := Path(folder, "verdicts.db"))) as file:
            file.add(Player("Ann", HUMAN), Player("hunter 1", BUILT_IN), said_human=True)
            file.keep("hunter 1", "origin", Life("state IDLE", 2, 3))
        return [path.read_bytes()]


def _examples(page, holding):
    blocks = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    return [block.encode() for block in blocks if holding in block]
