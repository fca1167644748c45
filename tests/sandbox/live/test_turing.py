import collections
import contextlib
import json
import sqlite3
import subprocess
import sys
from random import Random

import numpy as np
import pytest

import sandbox
import worlds
from sandbox import InputError
from sandbox.live.turing import Masquerade
from sandbox.live.verdicts import Player, Standing, Verdicts, read_standings
from sandbox.match import Event
from tests.games.arena.pit import Pit, pit_level
from tests.sandbox.live.table import Table, fixture_of, mail, of_type

BOT, HUMAN = {"judge-bot": True}, {"judge-human": True}


@pytest.fixture
def hold(tmp_path):
    def start(*teams, **settings):
        teams = teams or ("hunter", "hunter")
        fixture = fixture_of("arena", *teams, turing=True, **settings)
        seatings.append(Masquerade(fixture, teams, Verdicts(tmp_path / "v.db"), lambda _: None))
        return Table(fixture, seatings[-1])

    seatings = []
    yield start
    for seating in seatings:
        seating.close()


def duel(human):
    pit = Pit((0, 0), (10, 0), turing=True)
    pit.bots["human"][1] = human
    return pit


@pytest.mark.parametrize(
    ("human", "verdict", "right"),
    [(False, BOT, True), (True, HUMAN, True), (True, BOT, False), (False, HUMAN, False)],
)
def test_a_right_verdict_kills_and_gains_ten_and_a_wrong_one_backfires(human, verdict, right):
    pit = duel(human)
    assert ("right" if right else "wrong") in pit.shoot(**verdict)
    assert (pit.health, pit.score) == (([100, 0], [10, 0]) if right else ([0, 100], [-10, 0]))


def test_the_gun_works_once_on_each_opponent():
    pit = duel(False)
    assert pit.senses()["unjudged"]
    pit.bots["judged"][0] = 0b10
    assert not pit.senses()["unjudged"]
    assert pit.shoot(**BOT) + pit.shoot(**HUMAN) == ["shot", "shot"]
    pit = duel(False)
    pit.shoot(**BOT)
    assert pit.bots["judged"][:2].tolist() == [0b10, 0]


def test_the_gun_does_nothing_outside_the_test_or_with_both_triggers():
    assert Pit((0, 0), (10, 0)).play(9, **BOT) == duel(False).play(9, **BOT, **HUMAN) == []


def test_to_others_a_verdict_on_a_bot_is_the_same_bytes_as_one_on_a_human(hold, tmp_path):
    worlds.save(pit_level(), tmp_path / "pit.json")

    def witnessed(target_is_human):
        table = hold("idle", "idle", **{"teams.bots": 2, "world.levels": tmp_path / "pit.json"})
        table.host.seating._rng = Random(1)
        judge, _ = table.admit(), table.admit(name=str(target_is_human), human=target_is_human)
        others = [table.admit(view=True), table.admit(), table.admit(spectate=True)]
        senses, seen = table.play(1, judge)[-1]["senses"], [table.host.hello]
        target = table.host.guests[1].agent
        body = table.host.match.rules.bodies[2 * target]
        body["position"], body["placed"] = np.add(senses["place"], (0, 6, 0)), True
        for tick in range(40):
            verdict = (HUMAN if target_is_human else BOT) if tick == 20 else {}
            table.play(1, judge, axes="world", aim=[0, 1, 0], **verdict)
            seen += [message for other in others for message in mail(other)]
        return seen

    first = witnessed(False)
    assert first == witnessed(True)
    assert any(e["name"] == "right" for t in of_type("tick", first[1:]) for e in t["events"])


def test_players_get_a_random_place_and_a_common_name_and_all_look_alike(hold):
    places, names = collections.Counter(), set()
    for _ in range(40):
        table = hold(**{"teams.bots": 2})
        messages = table.play(1, table.admit(name="Secret", human=True, view=True))
        place, setting, roster, _ = messages
        places[place["agent"]] += 1
        names.add(place["name"])
        assert roster["names"][place["agent"]] == place["name"]
        assert len(set(roster["names"])) == 4
    assert len(places) == 4
    assert len(names) > 15
    assert not any(word in json.dumps(messages) for word in ("Secret", "hunter", "human"))
    assert len({kit["colour"] for kit in setting["scene"]["kits"]}) == 1
    assert len({figure["model"] for figure in setting["scene"]["figures"][:4]}) == 1


def test_when_a_player_comes_everyone_is_dealt_afresh_but_not_at_once(hold):
    table = hold()
    first = table.admit(view=True, senses=[])
    [before] = of_type("roster", table.play(100, first))
    table.admit(name="late")
    assert {message["type"] for message in table.play(200, first)} == {"tick"}
    _, after, tick = table.play(1, first)
    assert sum(map(str.__eq__, before["names"], after["names"], strict=True)) < 4
    assert (tick["events"], tick["view"]["rewards"]) == ([], [])
    assert table.host.joined == ["guest", "late"]


def test_there_is_no_chat_and_no_choice_of_seat(hold):
    table = hold()
    with pytest.raises(InputError, match="no chat"):
        table.host.say(table.admit(), "I am human")
    with pytest.raises(InputError, match="at random"):
        table.admit(seat=0)


def test_nobody_hears_a_client_speak_or_sees_a_score(hold):
    table = hold()
    tick = table.play(1, table.admit(senses=["hear", "health"]))[-1]
    assert (tick["senses"], tick["score"]) == ({"health": 100}, [])


def test_verdicts_wait_while_the_file_is_locked(hold, tmp_path):
    table = hold()
    table.play(1)
    with contextlib.closing(sqlite3.connect(tmp_path / "v.db")) as browser:
        browser.execute("DELETE FROM bots")
        call(table, "hunter 1", "bot", 2)
        assert read_standings(tmp_path / "v.db") == []
    table.play(1)
    assert read_standings(tmp_path / "v.db")[0].judged == 2


def call(table, target, word, times=1):
    seating = table.host.seating
    agent = next(n for n, each in enumerate(seating.cast) if each.player.name == target)
    seating.observe([Event(f"said-{word}", 0, agent - 1, agent)] * times)
    return seating.cast[agent], table.host.match.brains[agent]


def test_after_five_identifications_a_bot_mutates_and_crosses_with_the_most_human(hold):
    table, told = hold(), []
    table.play(1)
    table.host.seating._tell, table.host.seating.residents._rng = told.append, Random(0)
    best, _ = call(table, "hunter 2", "human", 3)
    best.rules = best.rules.with_genes((i.shapes for i in best.rules.inputs), [0.123] * 7)
    call(table, "hunter 3", "human")
    call(table, "hunter 3", "bot")
    _, before = call(table, "hunter 1", "bot", 4)
    assert (before, told) == (sandbox.load_team("arena", "bots", "hunter").genomes["bot"], [])
    bot, after = call(table, "hunter 1", "bot")
    assert told == ["hunter 1 mutates, and crosses with hunter 2."]
    assert 0 < [rule.value for rule in after.rules].count(0.123) < 7
    assert bot.called_bot == 0

    again = hold()
    again.play(1)
    assert call(again, "hunter 1", "human")[1] == after
    assert call(again, "hunter 2", "bot")[0].called_human == 3


def test_verdicts_outlive_a_killed_process_and_make_a_table(tmp_path, evopitch):
    script = """if True:
        import os, pathlib
        from sandbox.live.verdicts import Player, Verdicts
        ann, bot = Player("Ann'); DROP--", "human"), Player("hunter 1", "built-in bot")
        verdicts = Verdicts(pathlib.Path("verdicts.db"))
        for verdict in (ann, bot, True), (ann, bot, False), (ann, bot, False), (bot, ann, True):
            verdicts.add(*verdict)
        os.kill(os.getpid(), 9)
    """
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path)
    verdicts = Verdicts(tmp_path / "verdicts.db")
    verdicts.add(Player("x", "remote bot"), Player("hunter 1", "built-in bot"), True)
    verdicts.close()
    assert read_standings(tmp_path / "verdicts.db") == [
        Standing("Ann'); DROP--", "human", 1, 1.0, 0, None, 3, 2 / 3),
        Standing("hunter 1", "built-in bot", 4, 0.5, 3, 1 / 3, 1, 1.0),
        Standing("x", "remote bot", 0, None, 0, None, 1, 0.0),
    ]
    row = evopitch("verdicts")[1].splitlines()[2]
    assert " ".join(row.split()) == "hunter 1 built-in bot 50% of 4 33% of 3 100% of 1"


def test_the_judge_tells_a_scripted_player_that_stops_and_goes_from_one_that_never_stops():
    def verdict_on(pauses):
        pit = Pit((0, 0), (12, 0), turing=True)
        pit.match.set_brain(0, sandbox.load_team("arena", "bots", "judge").brain_of("bot"))
        while True:
            resting = pauses and pit.match.tick % 26 > 10
            pit.order(1, aim=(1, 0, 0), move=(0 if resting else 0.5, 0, 0))
            for event in pit.match.step().events:
                if event.name.startswith("said"):
                    return event.name

    assert (verdict_on(pauses=True), verdict_on(pauses=False)) == ("said-human", "said-bot")


def test_the_command_holds_a_test_and_prints_the_table(evopitch, monkeypatch):
    # In about one deal in twenty, no judge comes to a verdict in so short a match.
    monkeypatch.setattr("sandbox.live.turing.SystemRandom", lambda: Random(0))
    status, output, _ = evopitch(
        "serve arena judge --turing --port 0 --seconds 5 --set world.rooms=1"
    )
    assert status == 0
    assert "accuracy as a judge" in output
    assert any(standing.verdicts for standing in read_standings("verdicts.db"))
