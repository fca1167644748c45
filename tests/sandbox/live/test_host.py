import math
from pathlib import Path

import numpy as np
import pytest

import sandbox
import worlds
from sandbox import InputError
from sandbox.live.protocol import Act
from sandbox.live.remote_bot import Mind
from tests.games.arena.pit import pit_level
from tests.games.tag.yard import block
from tests.sandbox.live.table import Table, fixture_of, mail, of_type

REACH = Path(__file__).parents[3] / "examples" / "reach.py"


@pytest.mark.parametrize(
    ("game", "teams"),
    [("quidditch", ["kiddie"]), ("tag", ["pursuer"]), ("arena", ["hunter", "manual"])],
)
def test_remote_bots_that_answer_in_time_play_the_very_match_of_local_ones(game, teams):
    fixture = fixture_of(game, *teams, seconds=10)
    table, [team] = Table(fixture), fixture.teams[0]
    host, seated = table.host, [agent for agent in table.host.match.agents if agent.seat == 0]
    minds = [Mind(host.game, team.brain_of(agent.member), agent, 0) for agent in seated]
    guests = [table.admit(seat=0, senses=mind.reads) for mind in minds]
    while not host.match.over:
        host.tick()
        for guest, mind in zip(guests, minds, strict=True):
            tick = mail(guest)[-1]
            guest.act(Act(actions=mind.act(tick["tick"], tick["senses"])))
    assert host.finish() == fixture.play()
    assert len(host.joined) == len(seated) == len(set(host.joined))


def test_the_start_waits_for_players_but_not_for_spectators():
    table = Table(fixture_of("tag"), wait=2)
    first, _ = table.admit(), table.admit(spectate=True)
    assert [message["type"] for message in table.play(5, first)] == ["place", "waiting"]
    table.admit()
    assert [tick["tick"] for tick in table.play(3, first)] == [0, 1, 2]


def test_players_fill_the_scoring_seats_evenly_or_get_what_they_ask_for():
    table = Table(fixture_of("quidditch"))
    wishes = [{}, {}, {"member": "seeker"}, {"sides": ["balls"], "member": "snitch"}, {"seat": 0}]
    guests = [table.admit(**wish) for wish in wishes]
    table.play(1)
    places = [(0, "chaser1"), (1, "chaser1"), (0, "seeker"), (2, "snitch"), (0, "chaser2")]
    assert [table.host.match.agents[guest.agent] for guest in guests] == places
    with pytest.raises(InputError, match="no such place"):
        table.admit(member="keeper")


def test_a_place_goes_back_to_a_bot_or_to_the_next_in_line():
    table = Table(fixture_of("arena", **{"teams.bots": 1}))
    first, second, third = (table.admit(name="Ann") for _ in range(3))
    assert [message["type"] for message in table.play(2, third)] == ["waiting"]
    assert table.host.joined == ["Ann", "Ann 2"]
    first.dismiss()
    second.dismiss()
    assert table.play(1, third)[0]["name"] == "Ann 3"
    assert table.host.match.brains[1] == sandbox.load_team("arena", "bots", "manual").genomes["bot"]


def test_players_keep_their_places_in_the_next_match():
    table = Table(fixture := fixture_of("tag"))
    early, late = table.admit(), table.admit()
    table.play(2)
    early.dismiss()
    table.play(1, late)
    table.host.finish()
    table.host.begin(fixture._replace(seed=1))
    end, place, tick = table.play(1, late)
    assert (end["type"], place["agent"], tick["tick"], table.host.joined) == (
        "end",
        4,
        0,
        ["guest 2"],
    )


def test_a_silent_player_stands_still_and_is_then_dismissed():
    table = Table(fixture_of("arena", "idle", "idle"))
    guest = table.admit()
    table.play(1, guest, move=[1, 0, 0])
    moving = [table.play(1) or table.host.match.actions[0, 0] for _ in range(15)]
    assert moving == [1] * 11 + [0] * 4
    table.play(200)
    assert "no `act`" in guest.farewell
    assert not table.host.seating.holders


def test_a_slow_reader_gets_only_the_newest_tick_and_one_that_never_reads_must_go():
    table = Table(fixture_of("tag"))
    slow, talker = table.admit(spectate=True), table.admit()
    table.play(50, talker)
    assert [tick["tick"] for tick in of_type("tick", mail(slow))] == [49]
    for _ in range(600):
        table.host.say(talker, "hello")
        mail(talker)
    assert (slow.farewell, talker.farewell) == ("it reads too slowly", None)


@pytest.mark.parametrize("game", ["quidditch", "tag", "arena"])
def test_an_oversized_action_does_what_one_of_full_effort_does(game):
    def ending(size):
        table = Table(fixture_of(game, "idle", "idle"))
        table.play(40, table.admit(), move=[size, 0, 0], say=[size, 0, 0])
        assert np.abs(table.host.match.wiring.actions).max() <= 1e6
        return table.host.match.rules.bodies["position"][:8].tolist()

    assert ending(1) == ending(1e99) != ending(0)


@pytest.mark.parametrize(
    "value", [[math.nan, 0, 0], [1e999, 0, 0], [10**400] * 3, [1, [2], 3], "x"]
)
def test_a_bad_action_is_refused_and_leaves_the_player_idle(value):
    table = Table(fixture_of("tag"))
    table.play(2, guest := table.admit(), move=[1, 0, 0])
    with pytest.raises(InputError, match="move takes a finite vector"):
        guest.act(Act(actions={"jump": True, "move": value}))
    table.play(1)
    assert not table.host.match.actions[0].any()


@pytest.mark.parametrize("game", ["quidditch", "arena"])
@pytest.mark.parametrize("seat", [0, 1])
def test_actions_in_the_worlds_axes_go_that_way_however_the_player_faces(game, seat):
    table = Table(fixture_of(game, "idle", "idle"))
    guest = table.admit(seat=seat, view=True)
    ticks = of_type("tick", table.play(8, guest, axes="world", move=[0.6, -0.8, 0]))
    start, end = ({f[0]: f[1:3] for f in t["view"]["figures"]}[guest.agent] for t in ticks[::7])
    way = np.subtract(end, start)
    assert way / np.linalg.norm(way) == pytest.approx((0.6, -0.8), abs=0.02)


def test_a_player_is_sent_its_own_senses_and_only_what_it_can_see(tmp_path):
    worlds.save(pit_level(block((-1, -20, 0), (1, 20, 6), "wall")), tmp_path / "pit.json")
    rules = {"world.levels": tmp_path / "pit.json", "teams.bots": 2}
    table = Table(fixture_of("arena", "idle", "idle", **rules))
    bot, person = table.admit(senses=["health"]), table.admit(view=True, senses=[])
    spectator = table.admit(spectate=True)
    *_, seen = table.play(2, person)
    _, tick = mail(bot)
    assert (tick["senses"], tick["view"], seen["senses"]) == ({"health": 100}, None, {})
    xs = table.host.match.rules.agent_places()[:, 0]
    on_its_side = [agent for agent, x in enumerate(xs) if x * xs[person.agent] > 0]
    assert [figure[0] for figure in seen["view"]["figures"] if figure[0] < 4] == on_its_side
    assert [figure[0] for figure in mail(spectator)[-1]["view"]["figures"]][:4] == [0, 1, 2, 3]


def test_a_quidditch_player_with_a_cone_is_shown_only_what_lies_in_it():
    table = Table(fixture_of("quidditch", **{"radar.cone": 20}))
    assert 1 <= len(table.play(1, table.admit(view=True))[-1]["view"]["figures"]) < 12


def test_the_scene_is_sent_once_and_a_moved_prop_keeps_its_number():
    table = Table(fixture_of("tag", "idle", seconds=20))
    messages = table.play(399, table.admit(spectate=True))
    [setting] = of_type("scene", messages)
    props = [f for f in of_type("tick", messages)[-1]["view"]["figures"] if f[0] >= 8]
    assert props
    for number, *place, _, _ in props:
        origin = setting["level"]["props"][setting["scene"]["figures"][number]["prop"]]["center"]
        assert math.dist(place, origin) < 8


def test_a_game_in_a_file_is_served_with_a_plain_keymap():
    table = Table(fixture_of(REACH, seconds=1))
    assert b'"keymap":{"move":"' in table.host.hello
    assert table.play(3, table.admit(view=True))[-1]["view"]["figures"]


def test_what_cannot_be_served_is_refused():
    table = Table(fixture_of("tag"), spectators=False)
    for wish, complaint in (
        ({"spectate": True}, "no spectators"),
        ({"senses": ["x"]}, "unknown sense"),
    ):
        with pytest.raises(InputError, match=complaint):
            table.admit(**wish)
