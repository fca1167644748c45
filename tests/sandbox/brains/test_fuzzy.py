from pathlib import Path
from random import Random

import pytest
import simpful
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
from sandbox.brains import KINDS
from sandbox.brains.fuzzy.breeder import FuzzyRunSettings
from tests.sandbox.brains.bench import ARENA, Bench, team_file

KIND = KINDS["fuzzy"]
HUNTER = sandbox.load_team("arena", "bots", "hunter").genomes["bot"]
BREEDER = KIND.breeder(ARENA, "bot", FuzzyRunSettings(mutation_rate=0.5, mutation_step=0.3))
SMALL = """\
input health reads health from 0 to 200
  set low 0 0 0 50
  set OK 0 200 200 200
input ammo reads ammo from 0 to 20
  set any 0 0 20 20
  set some 2 6 9 15
state RESTING
state FLEEING
  does TRUE jump
IF (health IS low) AND (ammo IS any) THEN (FLEEING IS 0.25)
"""
MIXED = SMALL + (
    "IF (ammo IS some) OR (health IS NOT low) THEN (FLEEING IS 0.9)\n"
    "IF (health IS OK) AND (ammo IS NOT some) THEN (RESTING IS 0.6)"
)


def lineage(seed, rulebook=HUNTER):
    rng, found = Random(seed), [rulebook]
    for _ in range(6):
        found.append(BREEDER.crossover(BREEDER.mutate(found[-1], rng), rng.choice(found), rng))
    return found


def state_of(bench):
    return bench.brain.states[bench.mind["current"]].name.upper()


def test_the_papers_example_health_of_forty_is_a_fifth_low():
    bench = Bench("fuzzy", HUNTER.lines())
    bench.tick(clear_shot=1, health=40, ammo=5)
    low, ok = bench.mind["sets"]["degree"][2:4]
    assert (low, ok) == pytest.approx((0.2, 0.2))
    assert bench.mind["states"]["value"][2] == pytest.approx((0.2 * 0.25 + 0.5 * 1.0) / 0.7)
    assert len(HUNTER.rules) == 7


@pytest.mark.parametrize(
    ("enemy", "health", "ammo", "state"),
    [
        (1, 100, 20, "ENGAGED"),
        (1, 100, 3, "RETREATING"),
        (0, 30, 20, "SEEKING.HEALTH"),
        (0, 30, 3, "SEEKING.AMMO"),
        (0, 100, 20, "SEEKING.WEAPON"),  # equal to SEEKING.PLAYER, but its rule fires fully
        (0, 999, 999, "SEEKING.PLAYER"),  # and now both do
    ],
)
def test_the_hunter_takes_the_state_with_the_highest_value(enemy, health, ammo, state):
    bench = Bench("fuzzy", HUNTER.lines())
    bench.tick(clear_shot=enemy, health=health, ammo=ammo)
    assert state_of(bench) == state


def test_rules_are_read_every_few_ticks_and_with_none_firing_the_first_state_holds():
    bench = Bench("fuzzy", SMALL)
    assert [bool(bench.tick(health=health)) for health in (9, 99, 99, 99, 99)] == [1, 1, 1, 1, 0]
    assert state_of(bench) == "RESTING"


def by_simpful(rulebook, values):
    system = simpful.FuzzySystem(show_banner=False, verbose=False)
    for i, (each, x) in enumerate(zip(rulebook.inputs, values, strict=True)):
        # It takes an upright side for a shoulder that never ends, so each is tilted by a hair.
        shapes = [(a - 1e-9, b, c, d + 1e-9) for a, b, c, d in each.shapes]
        sets = [simpful.TrapezoidFuzzySet(*shape, f"s{n}") for n, shape in enumerate(shapes)]
        system.add_linguistic_variable(f"i{i}", simpful.LinguisticVariable(sets))
        system.set_variable(f"i{i}", x)
    for n, (clauses, either, state, value) in enumerate(rulebook.rules):
        words = [f"(NOT (i{i} IS s{s}))" if no else f"(i{i} IS s{s})" for i, s, no in clauses]
        condition = (" OR " if either else " AND ").join(words)
        system.set_crisp_output_value(f"v{n}", value)
        system.add_rules([f"IF {condition} THEN (o{state} IS v{n})"])
    found = system.Sugeno_inference(ignore_warnings=True)
    return [found.get(f"o{state}", 0.0) for state in range(len(rulebook.states))]


@settings(max_examples=60)
@given(st.sampled_from([HUNTER.lines(), MIXED]), st.integers(0, 10**6), st.integers(0, 6))
def test_inference_agrees_with_simpful(text, seed, generation):
    rulebook, rng = lineage(seed, KIND.read(ARENA, text))[generation], Random(seed)
    values = [rng.uniform(each.low, each.high) * rng.choice((1, 0.2)) for each in rulebook.inputs]
    bench = Bench("fuzzy", rulebook.lines())
    bench.tick(**dict(zip(rulebook.senses, values, strict=True)))
    ours = bench.mind["states"]["value"][: len(rulebook.states)]
    assert ours == pytest.approx(by_simpful(rulebook, values))


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_breeding_keeps_trapezoids_valid_and_covering_and_the_rules_in_their_form(seed):
    *_, child = lineage(seed, BREEDER.random(Random(seed)))
    assert KIND.read(ARENA, child.lines()) == child != HUNTER  # reading refuses anything invalid
    assert [rule.clauses for rule in child.rules] == [rule.clauses for rule in HUNTER.rules]
    for each in child.inputs:
        for x in (each.low + (each.high - each.low) * step / 97 for step in range(98)):
            assert any(a < x < d or b <= x <= c for a, b, c, d in each.shapes)


def test_crossover_is_uniform():
    rng, other = Random(0), lineage(1)[-1]
    differ = [
        n for n, pair in enumerate(zip(HUNTER.rules, other.rules, strict=True)) if len({*pair}) > 1
    ]
    children = [BREEDER.crossover(HUNTER, other, rng) for _ in range(300)]
    shares = [sum(child.rules[n] == other.rules[n] for child in children) / 300 for n in differ]
    assert shares == pytest.approx([0.5] * len(differ), abs=0.1)
    assert len(differ) > 2


def test_a_rule_may_be_typed_as_the_paper_prints_it_or_more_loosely():
    rule = SMALL.splitlines()[-1]
    for typed in (f"1) {rule}", "if HEALTH is Low and ammo is any then fleeing is .25  # run"):
        assert KIND.read(ARENA, SMALL.replace(rule, typed)) == KIND.read(ARENA, SMALL)


@pytest.mark.parametrize(
    ("old", "new", "line", "complaint"),
    [
        ("reads health", "reads helth", 8, "did you mean health"),
        ("0 to 200", "200 to 0", 8, "runs upward"),
        ("0 0 0 50", "0 0 0,5", 9, "four corners"),
        ("0 0 0 50", "0 0 50", 9, "four corners"),
        ("0 0 0 50", "0 60 0 50", 9, "left to right"),
        ("0 0 0 50", "0 0 0 500", 9, "from 0 to 200"),
        ("OK 0 200", "OK 60 200", 8, "no set of health covers 50"),
        ("any 0 0 20 20", "any 0 0 1 1", 11, "no set of ammo covers"),
        ("TRUE jump", "( TRUE jump", 16, "never closed"),
        ("IS low", "IS lo", 17, "did you mean low"),
        ("FLEEING IS", "FLYING IS", 17, "unknown state"),
        ("0.25", "2", 17, "from 0 to 1"),
        (" THEN", "", 17, "write IF"),
        ("any) THEN", "any) OR (ammo IS some) THEN", 17, "not both"),
        ("(health IS low) AND (", "NOT (health IS low AND ", 17, "holds one clause"),
    ],
)
def test_malformed_rules_are_refused_with_their_line(evopitch, old, new, line, complaint):
    Path("team.toml").write_text(team_file("fuzzy", SMALL.replace(old, new)))
    status, _, errors = evopitch("play arena team.toml")
    assert status == 2
    assert f"team.toml, line {line}: " in errors
    assert complaint in " ".join(errors.split())


@given(st.lists(st.sampled_from([*MIXED.split(), "\n", "\nIF", "every", "ticks", "nan", ","])))
def test_any_words_are_refused_or_make_rules_that_run(words):
    try:
        bench = Bench("fuzzy", SMALL + " ".join(words))
    except ValueError as error:
        assert str(error).startswith("line ")
    else:
        bench.tick(health=1)
        assert KIND.read(ARENA, bench.brain.lines()) == bench.brain
