import logging
from pathlib import Path

import numpy as np
import pytest

import sandbox
from sandbox import InputError, Policy
from sandbox.brains.roles import (
    Client,
    Drop,
    Exclusive,
    Itinerary,
    Listener,
    Observer,
    OneShot,
    Parallel,
    Periodic,
    Role,
    RoleBrain,
    RoleFactory,
    Sequence,
    Server,
    StateMachine,
    Stop,
    TakeUp,
    Wait,
)
from sandbox.policies import as_policy
from tests.games.arena.pit import Pit

EXAMPLE = Path(__file__).parents[3] / "examples" / "swapping_chasers.py"


def note(word):
    return lambda me, *more: me.memory.setdefault("notes", []).append(f"{word}{me.tick}")


def once(word):
    return OneShot(note(word))


def play(*behaviours, others=(), ticks=8):
    """The actors of a seat of three, of which the first has those behaviours."""
    with sandbox.new_match("arena", "idle", "idle", settings={"teams.bots": 3}) as match:
        for agent in range(6):
            match.set_brain(agent, RoleBrain(Role("r", *(others if agent else behaviours)), ()))
        for _ in range(ticks):
            match.step()
        return [match.wiring.minds[agent] for agent in range(6)]


def notes(*behaviours, **options):
    return " ".join(play(*behaviours, **options)[0].memory.get("notes", []))


def test_a_one_shot_runs_once():
    assert notes(once("a")) == "a0"


def test_a_periodic_behaviour_runs_on_game_ticks():
    assert notes(Periodic(note("a"), seconds=0.15)) == "a0 a3 a6"
    assert notes(Periodic(Sequence(once("a"), Wait(0.25)), seconds=0.1)) == "a0 a5"


def test_an_observer_acts_each_time_its_condition_comes_true():
    assert notes(Observer(lambda me: me.tick in (2, 3, 6), note("a"))) == "a2 a6"


def test_a_sequence_runs_its_behaviours_one_after_another():
    assert notes(Sequence(once("a"), Wait(0.1), once("b"), once("c"))) == "a0 b2 c2"


def test_parallel_behaviours_end_with_the_last_or_in_a_race_with_the_first():
    both = Sequence(Wait(0.1), once("a")), Sequence(Wait(0.2), once("b"))
    assert notes(Sequence(Parallel(*both), once("c"))) == "a2 b4 c4"
    assert notes(Sequence(Parallel(*both, race=True), once("c"))) == "a2 c2"


def test_exclusive_behaviours_take_a_resource_in_turn():
    def job(word, resource=""):
        return Exclusive(Sequence(once(word), Wait(0.15)), resource)

    assert notes(job("a"), job("b"), job("c"), job("d", "other")) == "a0 d0 b3 c6"


def test_dropping_a_role_frees_its_resource():
    hog = Role("hog", Exclusive(Periodic(lambda me: None)))
    later = Sequence(Wait(0.05), Exclusive(once("a")))
    assert notes(TakeUp(hog), Sequence(Wait(0.2), Drop(hog)), later) == "a4"


def test_a_state_machine_starts_each_state_afresh_and_can_end():
    machine = StateMachine(
        {"x": once("x"), "y": Periodic(note("y"))},
        {
            "x": {None: lambda me: me.tick == 6, "y": lambda me: me.tick == 2},
            "y": {"x": lambda me: me.tick == 4},
        },
    )
    assert notes(Sequence(machine, once("z"))) == "x0 y2 y3 x4 z6"
    with pytest.raises(InputError, match="unknown state 'w'"):
        StateMachine({"x": once("x")}, {"x": {"w": "alive"}})


def test_an_itinerary_visits_its_stops_and_does_what_is_due_at_each():
    def to(x, y):
        def offset(me):
            (dx, dy, _), (cos, sin, _) = (x, y, 0) - me.senses["place"], me.senses["east"]
            return dx * cos - dy * sin, dx * sin + dy * cos, 0

        return Stop(offset, OneShot(lambda me: visits.append(me.senses["place"][:2])))

    pit, visits = Pit((0, 0), (15, 15)), []
    pit.match.set_brain(0, RoleBrain(Role("r", Itinerary(to(5, 0), to(5, 8), repeat=True))))
    while len(visits) < 3:
        pit.match.step()
    assert np.abs(np.subtract(visits, [(5, 0), (5, 8), (5, 0)])).max() <= 1


def test_a_message_reaches_teammates_on_the_next_tick_as_a_copy():
    def hear(me, message):
        message.content.append(me.tick)
        me.memory["heard"] = message.sender, message.content

    actors = play(OneShot(lambda me: me.send("hi", [7])), others=[Listener("hi", hear)])
    assert [actor.memory.get("heard") for actor in actors] == [
        None,
        *[(0, [7, 1])] * 2,
        *[None] * 3,
    ]


def test_a_client_gets_the_replies_of_servers_or_gives_up():
    def keep(me, replies):
        me.memory.setdefault("got", []).append((me.tick, replies))

    server = Server("sum", lambda me, ask: ask.content + 10 if me.number == 1 else None)
    asking = (
        Client("sum", keep, lambda me: 1, to=1, seconds=1),
        Client("sum", keep, lambda me: 2, seconds=0.2),
    )
    assert play(*asking, others=[server])[0].memory["got"] == [(2, {1: 11}), (4, {1: 12})]


def test_a_role_factory_swaps_roles_without_an_idle_tick():
    a, b = (Role(word, Periodic(note(word))) for word in "ab")
    factory = RoleFactory(lambda me: [a, a, b, None, a][me.tick])
    assert notes(factory, ticks=5) == "a0 a1 b2 a4"


def test_a_role_can_drop_itself_and_the_roles_that_its_factory_gave():
    inner = Role("inner", Periodic(note("i")))
    outer = Role(
        "outer",
        RoleFactory(lambda me: inner),
        Sequence(Wait(0.1), Drop("outer"), Wait(0.05), once("x")),
    )
    [actor, *_] = play(TakeUp(outer))
    assert (actor.memory["notes"], actor.roles) == (["i0", "i1"], ["r"])


def test_a_role_that_drops_itself_does_nothing_more():
    leave = Listener("x", lambda me, _: me.drop("r"))
    assert play(leave, others=[OneShot(lambda me: me.send("x"))])[0].roles == []
    assert notes(Parallel(Drop("r"), once("a"))) == notes(Sequence(Drop("r"), once("a"))) == ""


def test_a_task_may_yield_and_a_vector_may_be_a_condition():
    def task(me):
        yield
        note("a")(me)

    assert notes(Observer(lambda me: np.array([0, me.tick == 3, 0]), Exclusive(task))) == "a4"


def test_mistakes_with_roles_are_explained():
    with pytest.raises(InputError, match="does not play"):
        play(Drop("leader"))
    with pytest.raises(InputError, match="Periodic\\(function\\)"):
        Role("r", print)
    again = Role("again", OneShot(lambda me: (me.drop("again"), me.take_up(again))))
    with pytest.raises(InputError, match="for ever"):
        play(TakeUp(again))


def test_roles_play_any_game_and_repeat_on_workers():
    wander = Role("wander", Periodic(lambda me: me.do(move=(1, me.rng.uniform(-1, 1), 0))))
    options = {"games": 2, "seconds": 5}
    team = Policy(wander, senses=())
    assert sandbox.play("tag", team, workers=2, **options) == sandbox.play(
        "tag", wander, workers=1, **options
    )


def test_the_leader_forms_a_party_and_reports_to_it(caplog):
    caplog.set_level(logging.INFO, "evopitch.party")
    with sandbox.new_match("arena", "party", "idle", seconds=30) as match:
        match.run()
        leader, *others = (match.wiring.minds[agent] for agent in range(5))
    party = leader.memory["party"]
    assert leader.roles == ["player", "leader"]
    assert party["members"]
    assert party["frags"] > 0
    assert any("party" in others[member - 1].memory for member in party["members"])
    assert str(party) in caplog.text


def test_the_party_is_shown_as_its_source_and_has_no_genes(evopitch):
    assert "LEADER = Role(" in evopitch("show party")[1]
    assert "no genes" in evopitch("evolve arena --from party")[2]


def test_the_examples_chasers_swap_roles_with_possession():
    seen = set()
    with sandbox.new_match("quidditch", as_policy(EXAMPLE), "kiddie", seconds=40) as match:
        while not match.over:
            match.step()
            actors = [match.wiring.minds[agent] for agent in range(4)]
            holding = any(actor.senses["holding-quaffle"] for actor in actors)
            seen.add((holding, actors[0].roles[-1], actors[3].roles[-1]))
    assert {(False, "keeper", "attacker"), (True, "attacker", "attacker")} <= seen
    assert all(striker == "attacker" for *_, striker in seen)
