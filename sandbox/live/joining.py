"""`join`: checks what was asked for, and sends a bot, a person or a spectator to a server."""

import contextlib
import os.path
import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from pydantic import ValidationError

from sandbox.brains.network import Network
from sandbox.clock import MAX_SECONDS
from sandbox.errors import InputError, check_range, unknown
from sandbox.game import Game, find_game, known_games
from sandbox.live.connection import Connection
from sandbox.live.mating import Mating
from sandbox.live.protocol import MAX_NAME, PROTOCOL, End, Hello, Join, Say, cause_of, plain
from sandbox.live.remote_bot import RemoteBot
from sandbox.live.serving import serve
from sandbox.lookup import TeamSpec, find_team, name_of, showcase
from sandbox.teams import Team
from sandbox.viewer.direction import picture_size
from sandbox.viewer.extra import require_viewer
from worlds.writing import check_writable

_SHORTEST_SEASON = 3.0  # s


def join(
    where: str,
    team: TeamSpec | None = None,
    *,
    name: str | None = None,
    place: str | None = None,
    seat: int | None = None,
    spectate: bool = False,
    token: str | None = None,
    game: str | Path | None = None,
    evolve: bool = False,
    season: float | None = None,
    out: str | Path | None = None,
    seed: int | None = None,
    size: str | tuple[int, int] = (1280, 720),
    software: bool = False,
    news: Callable[[str], None] = lambda _: None,
    ended: Callable[[End], None] = lambda _: None,
) -> list[End]:
    """Play one place on the server at a `ws://` address, and give how each match ended.

    With no `team`, a person plays in a window. A game in place of an address is served here, with
    its champions in the other places. `place` names a side, a role or a member. `ended` hears of
    each match as it ends.
    """
    if team is not None and spectate:
        raise InputError("a spectator has no team: leave out --team or --spectate")
    if team is None and evolve:
        raise InputError("--evolve needs a behaviour network, such as --team static")
    if not evolve and (season, out) != (None, None):
        raise InputError("--season and --out are for a bot that evolves: add --evolve")
    if team is None:
        require_viewer()
        size = picture_size(size)
    seed = secrets.randbits(32) if seed is None else seed
    ends: list[End] = []

    def note(end: End) -> None:
        ends.append(end)
        ended(end)

    with contextlib.ExitStack() as stack:
        if ":" not in where or os.path.isfile(where):
            token, champions = secrets.token_hex(), showcase(find_game(game := where))
            server = serve(game, *champions, port=0, token=token, seed=seed, wait=not spectate)
            where = stack.enter_context(server).url
        # It connects again to play, since getting ready may outlast the server's patience.
        with Connection(where, token) as greeting:
            hello = greeting.hello
        usual = "spectator" if spectate else "player" if team is None else Path(name_of(team)).name
        wishes = {"name": plain(usual)[:MAX_NAME] if name is None else name, "seat": seat}
        request = _request(hello, place, **wishes)
        if team is None:
            from sandbox.viewer.live.window import attend

            wanted = {"human": True, "spectate": spectate, "senses": list(hello.keymap.gauges)}
            request = request.model_copy(update={**wanted, "view": True})
            attend(lambda: Connection(where, token), request, picture_size(size), software, note)
            return ends
        found = _game_of(hello, game)
        teams = _teams(team, found, request.sides or list(found.sides))
        bot = RemoteBot(found, teams, seed, news)
        connection = stack.enter_context(Connection(where, token))
        if evolve:
            bot.mating = _mating(bot, teams, connection, Random(seed), season, out, news)
        connection.send(request.model_copy(update={"sides": list(teams), "senses": bot.senses}))
        bot.play(connection, note)
    return ends


def _request(hello: Hello, place: str | None, **wishes: Any) -> Join:
    if place is not None:
        place, members = place.strip().lower(), [*hello.sides.values()]
        known = dict.fromkeys([*hello.sides, *(n for m in members for n in (*m.values(), *m))])
        if place not in known:
            raise unknown("place", place, map(plain, known))
        sides = [side for side, m in hello.sides.items() if place in (side, *m.values(), *m)]
        wishes |= {"sides": sides, "member": None if place in hello.sides else place}
    try:
        return Join(protocol=PROTOCOL, **wishes)
    except ValidationError as error:
        raise InputError(cause_of(error)) from None


def _game_of(hello: Hello, named: str | Path | None) -> Game:
    """A server can name a game, but never have a file run."""
    if named is None and hello.game not in known_games():
        raise InputError(f"the server plays {hello.game}, which is not installed: add --game FILE")
    game = find_game(hello.game if named is None else named)
    if game.name != hello.game:
        raise InputError(f"the server plays {hello.game}, not {game.name}")
    offered = {*hello.senses, *hello.actions}
    signals = [*game.senses.by_name.values(), *game.actions.by_name.values()]
    return game.with_extras(signal.extra for signal in signals if signal.name in offered)


def _teams(spec: TeamSpec, game: Game, sides: list[str]) -> dict[str, Team]:
    """For each of those sides that it can play."""
    teams, refusals = {}, []
    for side in filter(game.sides.__contains__, sides):
        try:
            teams[side] = find_team(spec, game, game.sides[side]).team
        except InputError as error:
            refusals.append(error)
    if not teams:
        raise refusals[0] if refusals else InputError(f"the server's {game.name} has other sides")
    return teams


def _mating(
    bot: RemoteBot,
    teams: Mapping[str, Team],
    connection: Connection,
    rng: Random,
    season: float | None,
    out: str | Path | None,
    news: Callable[[str], None],
) -> Mating:
    team, *others = teams.values()
    network, *more = list(team.genomes.values()) or [None]
    if others or more or not isinstance(network, Network):
        raise InputError("--evolve needs a team that is one behaviour network, such as static")
    if not connection.hello.chat:
        raise InputError("--evolve needs chat, which a Turing test does not have")
    if season is not None:
        check_range("--season", season, _SHORTEST_SEASON, MAX_SECONDS)
    if out is not None:
        if os.path.exists(out):
            raise InputError(f"{out}: exists; choose another name for --out")
        check_writable(Path(out))

    def born(child: Network, story: str) -> None:
        bot.renew()
        if out is not None:
            replace(team, genomes=dict.fromkeys(team.genomes, child)).save(out)
        news(story)

    return Mating(network, rng, season, lambda line: connection.send(Say(text=line)), born)
