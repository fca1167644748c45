"""Nothing gets through a wall or out of a level, and our rays agree with Bullet's."""

from random import Random

import numpy as np
import pybullet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
import worlds
from sandbox import PythonBrain
from sandbox.brains.push import PushBrain, PushBreeder, PushRunSettings
from tests.games.tag.yard import AHEAD, Yard, block, crate
from tests.helpers import TAG

seeds = st.integers(0, 2**32)
SWITCHES = ("jump", "crouch", "climb", "touch", "ready", "grab", "drop")


def assert_contained(state, level):
    """No centre is inside a fixed box, outside every room, or above the walls."""
    bodies = state["bodies"][: state["body_count"]]
    centres = bodies["position"][(bodies["shape"]["mass"] > 0) & ~bodies["absent"]][:, None]
    middles, halves = (np.array([box[i] for box in level.boxes]) for i in (1, 2))
    lows, highs = (np.array([room[i] for room in level.rooms]) for i in (1, 2))
    assert not (np.abs(centres - middles) < halves).all(axis=2).any()
    assert ((lows <= centres) & (centres <= highs)).all(axis=2).any(axis=1).all()


def flailing(seed):
    """A brain that holds random orders for a random while."""
    rng, orders = np.random.default_rng(seed), {}

    def policy(_):
        if not orders or rng.random() < 0.1:
            orders.update({name: rng.random() < 0.4 for name in SWITCHES})
            orders["move"] = (3, rng.normal(0, 0.3), 0)
        return orders

    return PythonBrain(policy, senses=())


@settings(max_examples=15)
@given(seeds, st.integers(1, 6))
def test_no_sequence_of_actions_gets_a_body_out_of_a_generated_level(seed, rooms):
    level, world = worlds.generate(seed=seed, rooms=rooms), {"levels": seed, "rooms": rooms}
    with sandbox.new_match("tag", seed=seed, seconds=20, settings={"world": world}) as match:
        for agent in range(8):
            match.set_brain(agent, flailing(seed + agent))
        while not match.over:
            match.step()
            assert_contained(match.rules.state[0], level)


@settings(max_examples=10)
@given(seeds)
def test_a_crowd_cannot_shove_props_or_each_other_through_a_wall(seed):
    rng = np.random.default_rng(seed)
    props = [crate(2.4 - 0.7 * i, y, half=0.3) for i in range(2) for y in (-0.7, 0, 0.7, 2.4)]
    crowd = [(0.5 - 0.75 * i, y, 0) for i in range(4) for y in (-0.8, 0, 0.8, 1.6)]
    extreme = {"acceleration": 30, "sprint_speed": 7, "run_speed": 7}
    yard = Yard(*props, seekers=crowd, runners=[(-2.6, -2.6, 0)], half=3, **extreme)
    target = np.array([4, rng.uniform(-1, 4)])
    for tick in range(200):
        toward = target - yard.state["bodies"]["position"][: 2 * len(crowd) : 2, :2]
        yard.walkers["heading"][: len(crowd)] = toward / np.linalg.norm(toward, axis=1)[:, None]
        if tick % 40 == 0:
            for agent in range(len(crowd)):
                yard.order(agent, move=AHEAD, jump=rng.random() < 0.3)
        if not yard.match.over:
            yard.match.step()
        bodies = yard.state["bodies"][: yard.state["body_count"]]
        assert np.abs(bodies["position"][bodies["shape"]["mass"] > 0][:, :2]).max() < 3


def test_a_stair_of_stacked_props_does_not_lead_over_the_wall():
    stair = [crate(2.5 + x, 0, z, half=0.5) for x in range(6) for z in range(x + 1)]
    yard, highest = Yard(*stair, half=8, runners=[(-7, -7, 0)]), 0
    for tick in range(600):
        yard.play(1, move=(0.3, 0, 0), climb=True, jump=tick % 3 == 0)
        highest = max(highest, yard.feet[2])
        assert yard.feet[0] < 8
    assert 3 < highest <= 6 - 1.8 + 1e-6


def test_programs_evolved_to_get_out_do_not():
    """Fitness is how far out, or how high, any walker or prop gets in a yard full of props."""
    props = [crate(x, y, half=0.5) for x in (-2.4, 2.4) for y in (-2.4, -1.2, 0, 1.2, 2.4)]
    crowd = [(x, y, 0) for x in (-0.8, 0, 0.8) for y in (-2, 0, 2)]
    ledge = block((-1.5, 2.6, 0), (1.5, 3, 2.5))
    settings = PushRunSettings(exclude=("CODE", "NAME", "EXEC", "INTEGER"), constant_weight=20)
    breeder, rng, limits = PushBreeder(TAG, "seeker", settings), Random(0), settings.limits

    def escape(program):
        yard = Yard(*props, ledge, seekers=crowd, runners=[(0, 2.8, 4)], half=3, seconds=8)
        for agent in range(len(crowd)):
            yard.match.set_brain(agent, PushBrain(program, limits))
        farthest = np.zeros(3)
        while not yard.match.step().over:
            bodies = yard.state["bodies"][: yard.state["body_count"]]
            moving = bodies["position"][(bodies["shape"]["mass"] > 0) & ~bodies["absent"]]
            farthest = np.maximum(farthest, np.abs(moving).max(axis=0))
        assert farthest[:2].max() < 3 and farthest[2] < 6
        return farthest[:2].max() + moving[:9, 2].max() / 6

    judged = [(escape(p), p) for p in (breeder.random(rng) for _ in range(20))]
    for _ in range(100):
        child = breeder.mutate(max(rng.sample(judged, 5), key=lambda row: row[0])[1], rng)
        judged = sorted([*judged, (escape(child), child)], key=lambda row: row[0])[1:]
    assert judged[-1][0] > 2.65, "they never even reached a wall"


@pytest.mark.parametrize("seed", range(3))
def test_rays_and_sight_agree_with_bullets_rays(seed):
    client = {"physicsClientId": pybullet.connect(pybullet.DIRECT)}
    for box in worlds.generate(seed=seed, rooms=12).boxes:
        shape = pybullet.createCollisionShape(pybullet.GEOM_BOX, halfExtents=box[2], **client)
        pybullet.createMultiBody(
            0, shape, basePosition=box[1], useMaximalCoordinates=True, **client
        )

    def fractions(starts, ends):
        return np.array([hit[2] for hit in pybullet.rayTestBatch(starts, ends, **client)])

    match, sensed, agreed = sandbox.new_match("tag", settings={"world.levels": seed}), {}, []
    state = match.rules.state[0]
    chase = PythonBrain(lambda senses: sensed.update(senses) or {"move": senses["open-way"]})
    match.set_brain(0, chase)
    while match.tick < 300 and not match.over:
        centres = state["bodies"]["position"][:16:2].copy()
        free = [agent for agent in range(4, 8) if not state["walkers"]["out"][agent]]
        angles = np.arctan2(*state["walkers"]["heading"][0, ::-1]) + np.arange(8) * np.pi / 4
        match.step()
        rays = 30 * np.c_[np.cos(angles), np.sin(angles), np.zeros(8)]
        heights = [centres[0] + (0, 0, dz) for dz in (-0.69, 0.89)]
        distances = 30 * np.min([fractions([at] * 8, at + rays) for at in heights], axis=0)
        agreed += list(np.abs(distances - [sensed[f"wall-{n}"] for n in range(8)]) < 0.05)
        eyes = centres + np.array([0, 0, 0.75])
        near = np.linalg.norm(eyes[free] - eyes[0], axis=1) <= 30
        visible = (fractions([eyes[0]] * len(free), eyes[free]) == 1) & near
        agreed.append(visible.sum() == sensed["opponents-in-view"])
    pybullet.disconnect(**client)
    assert np.mean(agreed) > 0.99  # Bullet rounds corners, which a grazing ray notices


def test_a_ray_along_the_seam_between_two_boxes_is_stopped():
    yard = Yard(block((3, -5, 0), (4, 0, 6)), block((3, 0, 0), (4, 5, 6)))
    assert yard.senses()["wall-0"] == 3
