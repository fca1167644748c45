import dataclasses
import pickle
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
from benchmarks.neat_networks import Peer, grown
from sandbox import InputError
from sandbox.brains.base import Wiring
from sandbox.brains.neat import NeatBrain, NeatBreeder, NeatRunSettings, NeatSettings, distance
from sandbox.brains.neat.evaluation import THRESHOLD
from sandbox.brains.neat.genome import MAX_LINKS, MAX_NEURONS, Link, neurons
from sandbox.brains.neat.pruning import pruned
from sandbox.brains.neat.reading import read_genome
from sandbox.brains.neat.terminals import inputs, outputs
from sandbox.cli.showing import _laid_out
from sandbox.signals import Actions, Kind
from sandbox.teams import Team, read_team
from tests.helpers import QUIDDITCH, files_in
from tests.test_docs import blocks

seeds = st.integers(0, 2**32)
COUNTER = ("bias -> $count 0.1", "$count -> $count 1", "$count -> move.x 1")


def every_kind_of_action():
    actions = Actions()
    actions.declare("move", Kind.VECTOR, "")
    actions.declare("throw", Kind.VECTOR, "", optional=True)
    actions.declare("jump", Kind.BOOLEAN, "")
    actions.declare("turn", Kind.FLOAT, "")
    return actions


GAME = dataclasses.replace(QUIDDITCH, actions=every_kind_of_action())


def network(*links):
    return read_genome(GAME, list(links))


def wiring_for(agents):
    return Wiring(GAME, 0, *(np.zeros((agents, t.width)) for t in (GAME.senses, GAME.actions)))


def given_by(genome, **senses):
    """The actions that a network gives on its first tick."""
    wiring = wiring_for(1)
    wiring.actions.fill(9.0)
    for name, value in senses.items():
        sense = GAME.senses.by_name[name.replace("_", "-")]
        wiring.senses[0, sense.slot : sense.slot + sense.kind.width] = np.array(value) * sense.scale
    NeatBrain.batch({0: NeatBrain(genome)}, wiring)(0)
    [row] = wiring.actions.tolist()
    return {
        a.name: row[a.slot + 1 : a.slot + 1 + a.kind.width] for a in GAME.actions if row[a.slot]
    }


def team_with(*links):
    genomes = dict.fromkeys(GAME.sides["players"].members, network(*links))
    return Team("quidditch", "players", "neat", NeatSettings(), genomes)


def match_of(team):
    balls = sandbox.load_team("quidditch", "balls", "idle")
    return sandbox.new_match("quidditch", team, team, balls, seconds=1)


def thrusts(match, ticks):
    """The first agent's `move.x` on each of the next ticks."""
    return [(match.step(), match.actions[0, 1])[1] for _ in range(ticks)]


def lineage(seed, role="chaser", game=GAME, **changes):
    """Fifty genomes, each bred from earlier ones."""
    breeder = NeatBreeder(game, role, NeatRunSettings(add_neuron=0.8, **changes))
    rng = Random(seed)
    genomes = [breeder.random(rng), breeder.random(rng)]
    for _ in range(24):
        genomes.append(breeder.crossover(genomes[-1], rng.choice(genomes), rng))
        genomes.append(breeder.mutate(genomes[-1], rng))
    return genomes


@pytest.mark.parametrize(
    ("link", "move"),
    [
        ("quaffle -> move 2", [6, 0, -8]),
        ("quaffle.direction -> move -1", [-0.6, 0, 0.8]),
        ("quaffle.z -> move.y 1", [0, -4, 0]),
        ("quaffle.length -> move.x 1", [5, 0, 0]),
        ("snitch.direction -> move 1", [0, 0, 0]),
    ],
)
def test_a_direct_link_acts_within_the_tick_in_units_of_the_senses_scale(link, move):
    assert given_by(network(link), quaffle=(3, 0, -4)) == {"move": pytest.approx(move)}


def test_an_action_without_links_is_not_given():
    assert given_by(network()) == {}
    assert given_by(network("bias -> turn -2")) == {"turn": [-2]}


def test_a_boolean_action_is_off_until_its_sum_passes_the_threshold():
    genome = network("lead -> jump 1")
    assert given_by(genome, lead=0.5) == {} and given_by(genome, lead=0.6) == {"jump": [1]}


def test_an_optional_vector_is_given_only_through_its_gate():
    genome = network("holding-quaffle -> throw.gate 1", "bias -> throw.y 3")
    assert given_by(genome) == {}
    assert given_by(genome, holding_quaffle=1) == {"throw": [0, 3, 0]}


def test_networks_in_one_batch_each_agree_with_neat_python_over_many_ticks():
    genomes = {
        agent: grown(GAME, size, Random(size)) for agent, size in {3: 40, 0: 0, 2: 9}.items()
    }
    assert any(link.source == link.target for link in genomes[3].weights)
    wiring, rng = wiring_for(4), np.random.default_rng(0)
    think = NeatBrain.batch({agent: NeatBrain(g) for agent, g in genomes.items()}, wiring)
    peers = {agent: Peer(GAME, genome) for agent, genome in genomes.items()}
    for tick in range(40):
        wiring.senses[:] = rng.normal(0, 20, wiring.senses.shape)
        think(tick)
        for agent, peer in peers.items():
            sums = peer.network.activate(peer.readings(wiring.senses[agent]))
            for name, expected in zip(peer.outputs, sums, strict=True):
                action, offset, _ = outputs(GAME)[name]
                row = wiring.actions[agent, action.slot :]
                if offset == 0:
                    assert row[0] == (expected > THRESHOLD)
                else:
                    assert row[offset] == pytest.approx(expected * row[0], abs=1e-9)
    assert not wiring.actions[1].any()


@settings(max_examples=30)
@given(seeds, st.lists(st.floats(), min_size=1, max_size=5))
def test_no_senses_make_an_action_that_is_not_finite(seed, values):
    wiring = wiring_for(1)
    think = NeatBrain.batch({0: NeatBrain(lineage(seed, weight_step=100)[-1])}, wiring)
    for tick in range(5):
        wiring.senses[0] = np.random.default_rng(seed + tick).choice(values, GAME.senses.width)
        think(tick)
        assert np.isfinite(wiring.actions).all()


def test_memory_lasts_through_a_match_and_a_change_of_other_brains():
    team = team_with(*COUNTER)
    with match_of(team) as steady, match_of(team) as changed:
        expected, before = thrusts(steady, 6), thrusts(changed, 3)
        changed.set_brain(1, NeatBrain(grown(QUIDDITCH, 5, Random(0))))
        changed.set_brain(2, sandbox.load_team("quidditch", "players", "idle").brain_of("seeker"))
        assert before + thrusts(changed, 3) == expected == sorted(set(expected))


def test_a_brain_starts_afresh_in_each_match_and_in_place_of_another():
    brain, seen = NeatBrain(network(*COUNTER)), []
    for _ in range(3):
        with match_of(team_with(*COUNTER)) as match:
            seen.append(thrusts(match, 3))
            match.set_brain(0, brain)
            seen.append(thrusts(match, 3))
    assert seen == [seen[0]] * 6


@pytest.mark.parametrize(
    "idle",
    [
        ["lead -> move.x 0"],
        ["lead -> $unheard 1", "$unheard -> $unheard 1"],
        ["$unfed -> $unfed 1", "$unfed -> move.x 1"],
        ["lead -> $a 1", "$a -> throw.x 1", "$unfed -> throw.gate 1"],
    ],
)
def test_links_that_do_nothing_are_pruned_and_their_senses_are_not_computed(idle):
    useful = ["snitch.x -> $b 1", "$b -> $b 1", "$b -> jump 1"]
    genome = network(*useful, *idle)
    assert pruned(GAME, genome.weights) == network(*useful).weights
    assert NeatBrain(genome).reads(GAME) == ("snitch",)


@given(seeds)
def test_generation_0_moves_and_gives_no_boolean_action(seed):
    genome = NeatBreeder(GAME, "chaser", NeatRunSettings()).random(Random(seed))
    assert any(given_by(genome, my_object_of_interest=(1, 2, 0))["move"])
    assert "jump" not in {link.target for link in genome.weights}


@given(seeds, st.integers(0, 4), st.integers(1, 20), st.sampled_from(["chaser", "snitch"]))
def test_bred_networks_keep_to_the_caps_and_the_role_and_read_back(seed, most, links, role):
    genomes = lineage(seed, role, QUIDDITCH, neurons=most, links=links)
    for genome in genomes:
        assert len(neurons(genome.weights)) <= most and len(genome.weights) <= links
        assert pruned(QUIDDITCH, genome.weights) == genome.weights
    last, ends = genomes[-1], inputs(QUIDDITCH) | outputs(QUIDDITCH)
    assert all(ends[end][0].serves(role) for link in last.weights for end in link if end in ends)
    assert (
        read_genome(QUIDDITCH, last.text.splitlines()) == last == pickle.loads(pickle.dumps(last))
    )


def test_lineages_that_split_the_same_link_get_the_same_neuron():
    others = dict.fromkeys(("weight_rate", "add_link", "add_vector_link", "remove_link"), 0)
    breeder = NeatBreeder(GAME, "chaser", NeatRunSettings(add_neuron=1, **others))
    first, second = (breeder.mutate(network(f"lead -> move.x {n}"), Random(n)) for n in (2, 3))
    [neuron] = neurons(first.weights)
    assert second == network(f"lead -> {neuron} 1", f"{neuron} -> move.x 3")


def test_crossover_aligns_links_and_keeps_all_of_the_first_parents():
    first = network("lead -> turn 1", "bias -> jump 1")
    second = network("lead -> turn 2", "quaffle -> move 2", *COUNTER)
    breeder = NeatBreeder(GAME, "chaser", NeatRunSettings())
    children = [breeder.crossover(first, second, Random(n)).weights for n in range(100)]
    assert all(child[Link("bias", "jump")] == 1 and not neurons(child) for child in children)
    assert {child[Link("lead", "turn")] for child in children} == {1, 2}
    assert 10 < sum(Link("quaffle", "move") in child for child in children) < 50


def test_distance_grows_with_unlike_weights_and_unshared_links():
    one, near, far = (network(f"lead -> {end}") for end in ("turn 1", "turn 2", "jump 1"))
    assert 0 == distance(one, one) < distance(one, near) == distance(near, one) < 1
    assert distance(one, far) == 1 and distance(network(), network()) == 0


def test_a_saved_or_shown_team_reads_back(tmp_path):
    for team in team_with(), team_with(*lineage(0, game=QUIDDITCH)[-1].text.splitlines()):
        for text in team.to_toml(), _laid_out(team):
            (tmp_path / "team.toml").write_text(text)
            assert read_team(tmp_path / "team.toml") == team


def test_case_spacing_and_order_do_not_matter():
    assert network("LEAD->$A +1", " $a ->turn  2e0") == network("$a -> turn 2", "lead -> $a 1")


@pytest.mark.parametrize(
    ("links", "cause"),
    [
        ("( move )", "a network is a list of links"),
        ([7], "link 1: write two ends and a weight"),
        (["quaffle -> move"], "write two ends and a weight"),
        (["bias -> move.x 1", "quafle -> move 1"], "link 2: unknown input 'quafle'; did you mean"),
        (["quaffle -> snitch 1"], "unknown output 'snitch'"),
        (["quaffle -> $a 1"], "joins a vector and a number"),
        (["bias -> move 1"], "joins a vector and a number"),
        (["bias -> $ 1"], "a neuron is"),
        (["quaffle -> move much"], "must be a number"),
        (["quaffle -> move nan"], "must be from -100.0 to 100.0"),
        (["quaffle -> move 1e9"], "must be from -100.0 to 100.0"),
        (["quaffle -> move 1"] * 2, "given twice"),
        (["quaffle -> move 1"] * (MAX_LINKS + 1), "links must be from 0 to 2,000"),
        ([f"bias -> ${n} 1" for n in range(MAX_NEURONS + 1)], "neurons must be from 0 to 500"),
    ],
)
def test_a_bad_network_is_refused_with_its_file_member_and_cause(tmp_path, links, cause):
    path = tmp_path / "team.toml"
    path.write_text(team_with().to_toml().replace("seeker = []", f"seeker = {links!r}"))
    with pytest.raises(InputError, match=f"team.toml: networks.seeker: .*{cause}"):
        read_team(path)


def test_a_run_is_the_same_bytes_with_more_workers_and_after_resuming(tmp_path):
    options = {"preset": "smoke", "settings": {"brain": "neat", "neat.add_neuron": 1}, "seed": 3}
    sandbox.evolve("quidditch", out=tmp_path / "a", generations=4, workers=1, **options)
    sandbox.evolve("quidditch", out=tmp_path / "b", generations=2, workers=2, **options)
    sandbox.resume(tmp_path / "b", generations=4, workers=2)
    assert files_in(tmp_path / "a") == files_in(tmp_path / "b")


def test_the_example_team_file_is_valid(tmp_path):
    (tmp_path / "team.toml").write_text(blocks("neat.md", "toml")[0])
    assert read_team(tmp_path / "team.toml").sizes()["snitch"] == 6
