import collections
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sandbox
from sandbox.brains import KINDS
from sandbox.brains.network.breeder import NetworkRunSettings
from sandbox.evolution.fitness import roulette_shares
from sandbox.teams import read_team
from tests.sandbox.brains.bench import ARENA, Bench, team_file

KIND = KINDS["network"]
CHICUX = """\
algorithm chicuxbot
state enemy when clear-shot
state weak when health < 30
module shoot
  threshold 10
  link enemy 4
  does TRUE fire
module dodge
  threshold 5
  link weak 2
  link enemy 3
  does TRUE jump
"""
MAES = """\
algorithm maes
threshold {threshold}
state-energy 20
goal-energy 70
protected-energy 50
state a when health
state b when armour
state c when ammo
state won when frags
"""


def maes(modules, threshold=10_000):
    return Bench("network", MAES.format(threshold=threshold) + modules.replace(";", "\n"))


def activations(bench, *start, **senses):
    """After a tick. Idle modules are added where the mean would otherwise scale them down."""
    levels = bench.mind["modules"]["activation"]
    levels[: len(start)] = start
    bench.tick(**senses)
    return levels[: bench.mind["module_count"]].round(6).tolist()[:2]


SPARE = ";module s1;module s2;module s3;module s4;module s5;module s6"


def test_a_module_fires_at_its_own_threshold_and_starts_again():
    bench = Bench("network", CHICUX)
    given = [bench.tick(clear_shot=1, health=100) for _ in range(6)]
    assert given == [set(), {"jump"}, {"fire"}, {"jump"}, set(), {"fire", "jump"}]


def test_a_module_keeps_its_energy_while_its_states_are_false_and_sums_its_links():
    bench = Bench("network", CHICUX)
    assert bench.tick(clear_shot=1, health=10) == {"jump"}
    assert [bench.tick(health=100) for _ in range(9)] == [set()] * 9
    assert "fire" not in bench.tick(clear_shot=1, health=100)
    assert "fire" in bench.tick(clear_shot=1, health=100)


def test_activation_by_state_is_shared_among_those_that_need_it():
    bench = maes("module x;needs a b;module y;needs a c")
    assert activations(bench, health=1, armour=1) == [20 / 2 / 2 + 20 / 2, 20 / 2 / 2]


def test_activation_by_goals_is_shared_among_those_that_add_them():
    bench = maes("goal won;module x;needs c;adds won;module y;needs c;adds won a" + SPARE)
    assert activations(bench) == [70 / 2, 70 / 2 / 2]


def test_a_goal_that_is_met_inhibits_those_that_would_undo_it():
    bench = maes("goal won;module x;needs c;deletes won a;module y;needs c;adds won" + SPARE)
    assert activations(bench, 40, 40, frags=1) == [40 - 50 / 2, 40]


def test_a_module_that_can_act_activates_its_successors():
    bench = maes("module x;adds a;module y;needs a b" + SPARE)
    assert activations(bench, 35, 0) == [35, 35 * 20 / 70 / 2]


def test_a_module_that_cannot_act_activates_its_predecessors():
    bench = maes("module x;needs a;module y;needs c;adds a b" + SPARE)
    assert activations(bench, 30, 0) == [30, 30 / 2]


def test_a_module_inhibits_those_that_would_undo_what_it_needs():
    bench = maes("module x;needs a;module y;needs c;deletes a" + SPARE)
    assert activations(bench, 14, 30, health=1) == [14 + 20, 30 - 14 * 50 / 70]


def test_of_two_that_conflict_only_the_stronger_inhibits():
    bench = maes("module x;needs a;deletes b;module y;needs b;deletes a" + SPARE)
    assert activations(bench, 28, 21, health=1, armour=1) == [28 + 20, 21 + 20 - 28 * 50 / 70]


def test_the_mean_activation_is_held_down():
    assert activations(maes("module x;needs c;module y;needs c"), 60, 20) == [30, 10]


def test_the_threshold_falls_until_a_module_reaches_it():
    bench = maes("module x;needs a;does TRUE jump", threshold=30)
    assert [bool(bench.tick(health=1)) for _ in range(5)] == [False] * 4 + [True]  # 30 x 0.9^4 < 20
    assert (bench.mind["threshold"], bench.mind["modules"]["activation"][0]) == (30, 0)
    assert not bench.tick(health=0)


def test_a_goal_draws_out_the_chain_that_leads_to_it():
    chain = "goal won;module rest;needs a;does TRUE crouch;module arm;needs a;adds b;does TRUE grab"
    bench = maes(chain + ";module shoot;needs b;adds won;does TRUE fire", threshold=45)
    for senses, wanted in ({"health": 1}, "grab"), ({"health": 1, "armour": 1}, "fire"):
        counts = collections.Counter(action for _ in range(40) for action in bench.tick(**senses))
        assert counts.most_common(1)[0][0] == wanted


def test_random_genes_differ_by_agent_and_seed_and_repeat():
    static = sandbox.load_team("arena", "bots", "static").genomes["bot"]
    places = (0, 0), (0, 1), (1, 0), (0, 0)
    assert len({static.mind(ARENA, *place).tobytes() for place in places}) == 3
    assert static.genes == (None,) * 6


def test_a_network_keeps_its_activation_when_another_agent_changes_brain():
    with sandbox.new_match("arena", "static", "manual") as match:
        for _ in range(7):
            match.step()
        before = match.wiring.minds[0]["modules"].copy()
        match.set_brain(1, sandbox.PythonBrain(lambda _: {}))
        assert before["activation"].any()
        assert (match.wiring.minds[0]["modules"] == before).all()


def test_crossover_takes_each_gene_from_either_parent_and_redraws_one_in_fifty():
    breeder, rng = KIND.breeder(ARENA, "bot", NetworkRunSettings()), Random(0)
    a, b = (breeder.random(rng).with_genes([gene] * 6) for gene in (1000, 2000))
    counts = collections.Counter(
        gene if gene > 100 else "new"
        for _ in range(2000)
        for gene in breeder.crossover(a, b, rng).genes
    )
    assert [counts[key] / 12_000 for key in (1000, 2000)] == pytest.approx([0.49, 0.49], abs=0.015)
    assert counts["new"] / 12_000 == pytest.approx(0.02, abs=0.004)


def test_the_roulette_gives_no_share_for_a_loss_and_equal_ones_if_nobody_scored():
    assert roulette_shares([3, -2, 0, 1]) == [3, 0, 0, 1]
    assert roulette_shares([0, -1]) == [1, 1]


def test_in_the_paper_preset_ten_bots_meet_and_each_has_a_child(tmp_path):
    seen, short = [], {"schedule": {"first_seconds": 20, "last_seconds": 20}, "benchmark.every": 0}
    options = {"generations": 2, "workers": 1, "out": tmp_path / "run", "callback": seen.append}
    sandbox.evolve("arena", preset="paper", settings=short, **options)
    [(_, result)], frags = seen[0].outcomes, seen[0].fitness["bots"]
    assert sorted(frags) == sorted(result.agent_fitness)
    assert sum(frags) == sum(result.score)
    assert [birth.parents[0] for birth in seen[1].births["bots"]] == list(range(10))
    assert all(frags[birth.parents[1]] > 0 for birth in seen[1].births["bots"])


@pytest.mark.parametrize(
    "text", [CHICUX, MAES.format(threshold="?") + "goal won\nmodule x\nadds a"]
)
def test_a_network_is_the_same_however_it_is_typed_and_saved(text, tmp_path):
    network = KIND.read(ARENA, text)
    assert KIND.read(ARENA, KIND.write(network)) == network
    typed = team_file(
        "network", "\n# Mine\n" + text.upper().replace(" < ", "<").replace("\n", " \n\n")
    )
    (tmp_path / "team.toml").write_bytes(b"\xef\xbb\xbf" + typed.replace("\n", "\r\n").encode())
    assert read_team(tmp_path / "team.toml").genomes["bot"] == network


@pytest.mark.parametrize(
    ("old", "new", "line", "complaint"),
    [
        ("algorithm chicuxbot", "", 9, "begins with algorithm"),
        ("chicuxbot", "chicux", 8, "did you mean chicuxbot"),
        ("clear-shot", "clear-shoot", 9, "did you mean clear-shot"),
        ("health < 30", "health = 30", 10, "a test is"),
        ("state weak", "state enemy", 10, "given twice"),
        ("threshold 5", "threshold 0", 16, "from 1 to 10,000"),
        ("threshold 5", "threshold 2.5", 16, "whole number"),
        ("  threshold 5\n", "", 15, "dodge needs a threshold"),
        ("link enemy 3", "link enemi 3", 18, "did you mean enemy"),
        ("link enemy 3", "link enemy", 18, "write link STATE ENERGY"),
        ("link enemy 3", "needs enemy", 18, "for the algorithm chicuxbot"),
        ("TRUE jump", "TRUE jmup", 19, "unknown instruction 'jmup'"),
        ("module shoot\n", "", 11, "belongs under a module"),
    ],
)
def test_a_malformed_network_is_refused_with_its_line(evopitch, old, new, line, complaint):
    Path("team.toml").write_text(team_file("network", CHICUX.replace(old, new)), newline="\r\n")
    status, _, errors = evopitch("play arena team.toml")
    assert status == 2
    assert f"team.toml, line {line}: " in errors
    assert complaint in " ".join(errors.split())


WORDS = [*CHICUX.split(), *MAES.split(), "\n", "\n", "?", "goal", "needs", "not", "never", "1e999"]


@given(st.sampled_from([CHICUX, MAES.format(threshold=3)]), st.lists(st.sampled_from(WORDS)))
def test_any_words_are_refused_or_make_a_network_that_runs(start, words):
    try:
        bench = Bench("network", start + " ".join(words))
    except ValueError as error:
        assert str(error).startswith("line ")
    else:
        bench.tick(health=1)
        assert KIND.read(ARENA, KIND.write(bench.brain)) == bench.brain
