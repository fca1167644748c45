"""What must be possible with a value that was accepted. The current folder is a scratch one."""

import contextlib
import json
import math
import os
import time
from pathlib import Path
from random import Random

import sandbox
import worlds
from push_gp.vocabulary import STANDARD, Names
from sandbox import InputError, Match, Team
from sandbox.brains import KINDS
from sandbox.evolution.coevolution import Coevolution
from sandbox.evolution.log import append_row, read_log, rewind
from sandbox.live.mating import Mating
from sandbox.live.protocol import FROM_CLIENT, FROM_SERVER, Act, Hello, Join, Say, decoded
from sandbox.teams import read_team
from sandbox.viewer.live.following import Following
from sandbox.viewer.motion import Motion
from sandbox.viewer.story import Story
from tests.parsers.samples import QUIDDITCH
from tests.sandbox.live.table import Table, fixture_of
from worlds.exports.data import encode

_TICKS = 3
_FEW_ROOMS = {"world.rooms": 4}


def rewrite(path, data):
    """Readers know a changed file by its time, which a file system's own clock seldom moves."""
    path.write_bytes(data)
    os.utime(path, ns=(time.time_ns(),) * 2)


def _unless_refused():
    """For what is sound in itself, but may not suit the game, or names a file that cannot be."""
    return contextlib.suppress(InputError, worlds.WorldError, OSError)


def _play(fixture):
    with Match(fixture) as match:
        while match.tick < _TICKS and not match.over:
            match.step()
        assert all(map(math.isfinite, match.result().fitness))


def program(found):
    assert STANDARD.parse(STANDARD.bare(found), bare_names=True) == found
    assert STANDARD.decode(STANDARD.encode(found, names := Names()), 0, names) == found


def genome(kind, game, found):
    side = game.seats[0].side
    team(
        Team(game.name, side.name, kind, KINDS[kind].settings(), dict.fromkeys(side.members, found))
    )


def team(found):
    (path := Path("again.toml")).write_text(found.to_toml(), "utf-8")
    assert read_team(path) == found
    seats = sandbox.find_game(found.game).seats
    teams = [found if seat.side.name == found.side else "idle" for seat in seats]
    _play(fixture_of(found.game, *teams, **({} if found.game == "quidditch" else _FEW_ROOMS)))


def config(game, found):
    assert type(found).model_validate_json(found.model_dump_json()) == found
    if hasattr(found, "world") and worlds.parse_rooms(found.world.rooms)[1] > 100:
        return  # which is only slow
    with _unless_refused():
        _play(Coevolution(game, found).sample(game.address))


def level(found):
    rewrite(Path("again.json"), encode(found, ".json"))
    assert worlds.read_level("again.json") == found
    for game, settings in ("tag", {}), ("arena", {"teams.bots": 1}):
        with _unless_refused():
            _play(fixture_of(game, **settings, **{"world.levels": "again.json"}))


def templates(found):
    try:
        made = worlds.generate(rooms=4, templates=found)
    except worlds.WorldError as error:
        assert found.source in str(error)
    else:
        level(made)


def trails(_found):
    settings = {"world.levels": "level.json", "world.trails": "trails.txt", "teams.bots": 1}
    with _unless_refused():
        _play(fixture_of("arena", "static", "hunter", **settings))


def fixture(found):
    if worlds.parse_rooms(found.settings.world.rooms)[1] <= 100:
        with _unless_refused():
            _play(found)


def replay(found):
    story = Story(found)
    assert story.verdict
    Motion(found).at(story.best_moment)
    found.save("again.replay", overwrite=True)
    assert sandbox.read_replay("again.replay").programme == found.programme


def generation(found):
    latest, settings = found
    for side in QUIDDITCH.sides:
        team(latest.champion(side))
        assert latest.individuals(side)
    brood = Coevolution(QUIDDITCH, settings).offspring(latest)
    assert {len(children) for children in brood.values()} == {settings.evolution.population}


def founders(found):
    teams, settings = found
    brood = Coevolution(QUIDDITCH, settings).first_brood(teams)
    for children in brood.values():
        assert len(children) == settings.evolution.population
        team(children[0][0])


def log(rows):
    """It can be charted, and a resumed run can add to it."""
    assert all(math.isfinite(value) for row in rows for value in row.values())
    assert all(type(row["generation"]) is int for row in rows)
    rewind(path := Path("run/generations.csv"), 1000)
    append_row(path, {"generation": 1000})
    assert read_log(path) == [*(r for r in rows if r["generation"] < 1000), {"generation": 1000}]


def requests(messages):
    table, guest = Table(fixture_of("arena", **{"world.rooms": 2, "teams.bots": 1})), None
    for message in messages:
        assert type(decoded(FROM_CLIENT, message.encoded())) is type(message)
        with _unless_refused():
            if isinstance(message, Join):
                guest = table.host.admit(message)
            elif guest and isinstance(message, Act):
                guest.act(message)
            elif guest and isinstance(message, Say):
                table.host.say(guest, message.text)
        table.host.tick()
    table.host.finish()


def reports(messages):
    following = None
    for message in messages:
        assert type(decoded(FROM_SERVER, message.encoded())) is type(message)
        if isinstance(message, Hello):
            following = Following(message, lambda _end: None)
        elif following:
            try:
                following.take(message)
            except InputError:
                return
            if following.tick:
                assert math.isfinite(following.seconds)
                following.footage.now()


def chat(text):
    network = sandbox.load_team("arena", "bots", "static").genomes["bot"]
    bot = Mating(network, Random(0), None, say=len, born=lambda *_: None)
    for line in text.split("\n"):
        with _unless_refused():
            said = decoded(FROM_CLIENT, json.dumps({"type": "say", "text": line}))
            bot.hear("Ann", said.text, 0.0)
    for now in range(4):
        bot.pass_time(now)
    assert KINDS["network"].read(sandbox.find_game("arena"), bot.network.lines()) == bot.network


def verdicts(found):
    standings, life = found
    for each in standings:
        shares = each.humanness, each.humanness_to_humans, each.accuracy
        assert all(share is None or 0 <= share <= 1 for share in shares)
    assert life is None or list(map(type, life)) == [str, int, int]
