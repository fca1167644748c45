import dataclasses

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
import worlds
from sandbox.walking.state import Stance
from tests.games.arena.pit import SPAWNS, Pit, pit_level
from tests.games.tag.yard import block
from worlds.level import Spawn

DUEL = (0, 0), (10, 0)
WALL = block((4, -3, 0), (5, 3, 6), "wall")


def test_five_hits_of_the_blaster_are_a_frag():
    pit = Pit(*DUEL)
    events = pit.play(46, fire=True)
    assert [events.count(name) for name in ("shot", "hit", "frag", "death")] == [5, 5, 1, 1]
    assert pit.score == [1, 0]
    assert pit.match.result().winner == 0


def test_a_shot_follows_the_heading_which_takes_time_to_turn():
    pit = Pit((0, 0), (0, 10))
    assert "hit" not in pit.shoot(aim=(0, 1, 0))
    for _ in range(5):
        pit.play(1, aim=pit.senses()["nearest-opponent"])
    assert pit.senses()["on-target"]
    assert "hit" in pit.shoot()


def test_aiming_lets_a_bot_walk_sideways():
    pit = Pit(*DUEL)
    pit.play(20, aim=(1, 0, 0), move=(0, 0.5, 0))
    assert pit.place()[1] > 2
    assert pit.walkers["heading"][0] == pytest.approx((1, 0))


def test_a_bot_on_a_ledge_is_hit_only_by_aiming_up():
    pit = Pit((0, 0), (10, 0, 2.4), boxes=[block((9.6, -1, 0), (11, 1, 2.4))])
    assert "hit" not in pit.shoot()
    assert "hit" in pit.shoot(aim=(10, 0, 2.4))


def test_a_wall_hides_and_stops_bolts():
    pit = Pit(*DUEL, boxes=[WALL])
    assert not pit.senses()["opponent-in-view"]
    assert "hit" not in pit.shoot()


def test_low_cover_stops_bolts_but_hides_nobody():
    pit = Pit(*DUEL, boxes=[block((4, -3, 0), (5, 3, 1.2))])
    sensed = pit.senses()
    assert (sensed["opponent-in-view"], sensed["clear-shot"]) == (True, False)
    assert "hit" not in pit.shoot()


def test_a_bolt_goes_thirty_metres():
    assert "hit" in Pit((-15, 0), (15, 0)).shoot()
    assert "hit" not in Pit((-15, 0), (16, 0)).shoot()


def test_a_slow_bolt_is_sensed_and_can_be_dodged():
    pit = Pit((-18, 0), (0, 0))
    pit.arm("cannon")
    pit.play(1, fire=True)
    assert pit.senses(1)["incoming"] == pytest.approx((-18, 0, 0), abs=0.1)
    pit.order(1, aim=(1, 0, 0), move=(0, 1, 0))
    assert "hit" not in pit.play(14)


def test_bolts_pass_through_teammates_except_in_a_free_for_all():
    places = (0, 0), (5, 0), (10, 0), (10, 10)
    for free, health in (False, [100, 100, 80, 100]), (True, [100, 80, 100, 100]):
        pit = Pit(*places, **{"teams.free_for_all": free})
        assert pit.senses()["opponents-in-view"] == 2 + free
        pit.shoot()
        assert pit.health == health


def test_a_suicide_costs_a_frag():
    pit = Pit((3.6, 0), (-10, 0), boxes=[WALL])
    pit.arm("cannon")
    assert "suicide" in pit.play(25, fire=True)
    assert pit.score == [-1, 0]
    assert pit.match.result().agent_fitness == [-1, 0]


def test_a_blast_weakens_with_distance_and_spares_teammates_and_the_sheltered():
    pit = Pit((-10, 0), (3, 1), (3.98 - 1.75, 0.5), (6, 0), boxes=[WALL])
    pit.arm("cannon")
    pit.shoot()
    assert pit.health == pytest.approx([100, 100, 100 - 70 * (1 - 1.82 / 3.5), 100], abs=0.2)


def test_a_hard_landing_hurts_and_can_be_a_suicide():
    pit = Pit((0, 0, 3), (10, 0, 3))
    pit.bots["health"][1] = 10
    assert "suicide" in pit.play(20)
    assert (pit.health, pit.score) == ([85, 0], [0, -1])


def test_armour_takes_its_share_while_it_lasts():
    pit = Pit(*DUEL)
    pit.bots["armour"][1] = 15
    pit.shoot()
    assert (pit.health[1], pit.bots["armour"][1]) == (92, 3)
    pit.shoot()
    assert (pit.health[1], pit.bots["armour"][1]) == (75, 0)


def test_low_health_injures_until_it_is_restored():
    pit = Pit(*DUEL, items={"health": (0, 6, 0)})
    pit.bots["health"][0] = 25
    pit.play(20, aim=(1, 0, 0), move=(0, 1, 0))
    assert pit.walkers["stance"][0] == Stance.INJURED
    assert np.linalg.norm(pit.senses()["my-velocity"]) == pytest.approx(1.65, abs=0.01)
    assert "health" in pit.play(60, aim=(1, 0, 0), move=(0, 1, 0))
    assert (pit.health[0], pit.walkers["stance"][0]) == (65, Stance.DEFAULT)


def test_a_weapon_uses_ammunition_and_then_gives_way_to_the_blaster():
    pit = Pit((0, 0), (10, 10))
    pit.arm("lance")
    assert pit.play(73, fire=True).count("shot") == 4
    assert (pit.senses()["ammo"], pit.senses()["weapon"]) == (0, 0)
    assert "shot" in pit.play(25, fire=True)


@pytest.mark.parametrize(
    ("tag", "gains"),
    [
        ("health", {"health": 140}),
        ("Armor", {"armour": 50}),
        ("ammo", {"ammo": 45}),
        ("cannon", {"ammo": 45, "weapon": 3}),
    ],
)
def test_an_item_is_picked_up(tag, gains):
    pit = Pit(*DUEL, items={tag: (1, 0, 0)})
    pit.play(1)
    had = {"health": 100, "armour": 0, "ammo": 20, "weapon": 0} | gains
    assert {name: pit.senses()[name] for name in had} == had


def test_an_item_comes_back_and_adds_nothing_beyond_the_limit():
    pit = Pit(*DUEL, items={"health": (1, 0, 0)})
    assert pit.play(300).count("health") == 1
    assert not pit.senses()["way-to-health"].any()
    assert pit.play(601).count("health") == 2
    assert pit.health[0] == 200


def test_an_item_is_not_taken_through_a_wall():
    pit = Pit((3.6, 0), (9, 9), boxes=[block((4, -3, 0), (4.2, 3, 6))], items={"ammo": (4.6, 0, 0)})
    assert "ammo" not in pit.play(5)


def test_the_dead_do_nothing_and_come_back_fresh_at_a_spawn():
    pit = Pit(*DUEL)
    pit.arm("lance", 1)
    pit.bots["health"][1] = 1
    assert "frag" in pit.play(6, fire=True)
    pit.order(1, fire=True, move=(1, 0, 0))
    assert pit.play(36) == []
    assert not pit.senses(1)["alive"]
    pit.play(4)
    sensed = pit.senses(1)
    assert [sensed[name] for name in ("alive", "health", "weapon")] == [True, 100, 0]
    assert min(np.linalg.norm(pit.place(1)[:2] - spawn.position[:2]) for spawn in SPAWNS) < 0.01


def test_with_too_few_spawns_both_seats_get_some_and_the_rest_wait():
    rules = {"teams.bots": 16, "world.rooms": 1}
    with sandbox.new_match("arena", settings=rules) as match:
        out = match.rules.state[0]["walkers"]["out"]
        assert ((~out[:16]).sum(), (~out[16:]).sum()) == (4, 4)
        match.run()
        assert sum(match.result().stats["deaths"]) > 32


def test_neither_seat_gets_a_lone_spawn_first(tmp_path):
    level = pit_level()
    worlds.save(dataclasses.replace(level, spawns=level.spawns[:1]), tmp_path / "pit.json")
    rules = {"world.levels": tmp_path / "pit.json"}
    results = sandbox.play("arena", games=60, seconds=6, settings=rules, workers=1)
    first, second = np.sum([result.stats["shots"] for result in results], axis=0)
    assert 0.8 < first / second < 1.25


def test_a_level_with_no_room_at_any_spawn_is_refused(tmp_path):
    level = dataclasses.replace(pit_level(), spawns=(Spawn((19.9, 0, 0), ()),))
    worlds.save(level, tmp_path / "pit.json")
    with pytest.raises(sandbox.InputError, match="no spawn with room"):
        sandbox.new_match("arena", settings={"world.levels": tmp_path / "pit.json"})


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from(["manual", "hunter", "static"]))
def test_the_books_balance(seed, free, team):
    rules = {"teams.free_for_all": free, "fitness.nudges": 0}
    with sandbox.new_match("arena", team, "manual", seed=seed, seconds=30, settings=rules) as match:
        result, bots = match.run(), match.rules.state[0]["bots"]
    kills, suicides, deaths = (np.array(result.stats[n]) for n in ("kills", "suicides", "deaths"))
    assert result.score == list(kills - suicides)
    assert sum(result.agent_fitness) == sum(result.score)
    assert deaths.sum() == kills.sum() + suicides.sum() > 0
    assert free or list(deaths) == list(kills[::-1] + suicides)
    assert all(((bots[n] >= 0) & (bots[n] <= 200)).all() for n in ("health", "armour", "ammo"))


def test_the_champion_outscores_random_genes():
    results = sandbox.play("arena", "champion", "static", games=6, workers=1)
    ours, theirs = np.sum([result.score for result in results], axis=0)
    assert ours > 1.3 * theirs


@pytest.mark.parametrize("brain", ["push", "neat", "network", "fuzzy"])
def test_every_kind_of_brain_evolves_and_resumes(brain, tmp_path):
    options = {"preset": "smoke", "settings": {"brain": brain}, "workers": 1}
    whole = sandbox.evolve("arena", out=tmp_path / "a", generations=2, **options)
    sandbox.evolve("arena", out=tmp_path / "b", generations=1, **options)
    resumed = sandbox.resume(tmp_path / "b", generations=2, workers=1)
    assert whole.champion("bots") == resumed.champion("bots")
    assert whole.champion("bots").brain == brain
