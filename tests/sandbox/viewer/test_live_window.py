import math
from unittest import mock

import numpy as np
import pytest

import sandbox
from tests.sandbox.viewer.desk import needs_a_desk

pytestmark = needs_a_desk


class Player:
    """A window, and the server's own view of what it does."""

    def __init__(self, window, server):
        self.window, self.match = window, server.host.match
        window.titled(r"as player, 0:")
        window.xdo("mousemove", 320, 240, "sleep", 0.2, "click", 1)

    def action(self, name):
        action = self.match.game.actions.by_name[name]
        return self.match.actions[0, action.slot + 1 : action.slot + 1 + action.kind.width].copy()

    def holding(self, down, up, name, holds):
        self.window.xdo(*down.split())
        self.window.until(lambda: self.action(name), holds)
        self.window.xdo(*up.split())

    def key(self, key, name, holds=np.all):
        self.holding(f"keydown {key}", f"keyup {key}", name, holds)


@pytest.fixture
def play(window_of):
    def start(game, **options):
        servers.append(sandbox.serve(game, "idle", "idle", port=0, wait=1, seconds=600, **options))
        return Player(window_of("join", servers[-1].url), servers[-1]), servers[-1]

    servers = []
    yield start
    for server in servers:
        server.close()


def test_a_person_walks_aims_fires_and_chats_in_the_arena(play):
    news = []
    player, server = play("arena", news=news.append)
    window, walker = player.window, player.match.rules.state[0]["walkers"][0]
    player.key("w", "move", lambda move: np.allclose(move, (0.58, 0, 0), atol=0.01))
    player.key("shift+d", "move", lambda move: np.allclose(move, (0, -1, 0), atol=0.01))
    player.key("space", "jump")
    player.holding("mousedown 1", "mouseup 1", "fire", np.all)
    before = complex(*walker["heading"])
    window.xdo("mousemove_relative", "--", 100, -50)
    turn = window.until(lambda: complex(*walker["heading"]) / before, lambda z: z.imag < -0.38)
    assert math.atan2(turn.imag, turn.real) == pytest.approx(-0.4, abs=0.02)
    # The server drops the actions of a window that has stalled, until it sends more.
    window.until(lambda: player.action("aim")[2], lambda up: abs(up - math.sin(0.2)) <= 0.02)
    window.changed_by("key", "h")
    window.xdo("key", "Escape", "Return", "sleep", 0.3, "type", "--delay", 50, "Hi qq")
    with mock.patch.object(server.host, "say", wraps=server.host.say) as say:
        window.xdo("key", "BackSpace", "Return")
        window.until(lambda: say.called, bool)
    window.xdo("key", "shift+q")
    assert window.status() == 0
    server.close()
    assert [outcome.joined for outcome in server] == [["player"]]
    assert "<player> Hi q" in news


def test_a_person_flies_and_throws_in_quidditch(play):
    player, _ = play("quidditch")
    player.key("w", "move", lambda move: np.allclose(move, (1, 0, 0)))
    player.key("space", "move", lambda move: np.allclose(move, (0, 0, 1)))
    player.holding("mousedown 1", "mouseup 1", "throw", lambda at: np.allclose(at, (20, 0, 0)))


def test_one_command_plays_tag_against_the_champions(window_of):
    window = window_of("join", "tag", "--as", "seeker", "--name", "Ann", "--seed", 1)
    window.titled("tag, as Ann, 0:(?!00)")
    window.changed_by_holding("Left")
    window.xdo("key", "shift+q")
    assert window.status() == 0


def test_a_spectator_flies_a_free_camera_and_leaves_with_the_server(window_of):
    with sandbox.serve("arena", "idle", "idle", port=0, wait=1) as server:
        window = window_of("join", server.url, "--spectate")
        window.titled("watching, Waiting for more players")
        window.until(window.picture, lambda picture: picture.std() > 20)
        window.changed_by_holding("w")
    assert window.status() == 0
