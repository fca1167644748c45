import collections
import statistics
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from push_gp import STANDARD, RandomCode, aligned_crossover, crossover, jitter, mutate, parse, umad

CODE = RandomCode()
rngs = st.integers(0, 2**32).map(Random)


@given(rngs, st.integers(1, 300))
def test_random_code_has_exactly_the_size_drawn_and_no_empty_list(rng, points):
    program = CODE.program(rng, points, points)
    assert program.points == points and "( )" not in program.text
    assert STANDARD.parse(program.text) == program


def test_an_entry_listed_three_times_is_drawn_three_times_as_often():
    code, rng = RandomCode(["CODE.DO", *["CODE.NOOP"] * 3]), Random(0)
    drawn = collections.Counter(code.program(rng, 1).text for _ in range(4000))
    assert drawn["CODE.NOOP"] / drawn["CODE.DO"] == pytest.approx(3, rel=0.1)


@given(rngs, st.integers(1, 60))
def test_children_are_programs_within_the_size_limit(rng, limit):
    a, b = CODE.program(rng, limit), CODE.program(rng, 200)
    children = crossover(a, b, rng, limit), mutate(a, CODE, rng, limit), umad(a, CODE, rng, limit)
    for child in children:
        assert child.points <= limit and STANDARD.parse(child.text) == child


def test_crossover_can_put_any_subtree_in_any_place():
    children = {crossover(parse("( 1 )"), parse("( 2 )"), Random(i), 9).text for i in range(99)}
    assert children == {"2", "( 2 )", "( ( 2 ) )"}


def test_umad_changes_a_program_but_not_its_expected_size():
    parent, rng = CODE.program(Random(0), 100, 100), Random(1)
    children = [umad(parent, CODE, rng, 1000) for _ in range(500)]
    assert len(set(children)) > 490
    assert statistics.fmean(child.points for child in children) == pytest.approx(100, abs=0.5)


def test_jitter_changes_only_floats():
    child = jitter(parse("( 1 2.0 TRUE 1:2:3 )"), Random(0), rate=1).tokens
    assert child[:2] + child[3:] == ["(", "1", "TRUE", "1.0:2.0:3.0", ")"]
    assert 0 < abs(float(child[2]) - 2) < 1.5


def test_aligned_crossover_keeps_what_relatives_share_and_mixes_the_rest():
    one, other = parse("( 1 ( 2 0.5 ) 3 4 )"), parse("( 1 ( 2 0.7 ) 3 ( 5 6 ) 7 4 )")
    children = {aligned_crossover(one, other, Random(seed), 100).text for seed in range(40)}
    assert children == {f"( 1 ( 2 {x} ) 3 {y}4 )" for x in (0.5, 0.7) for y in ("", "( 5 6 ) 7 ")}


@given(rngs, st.integers(1, 60))
def test_aligned_crossover_gives_a_program_of_its_parents_atoms_within_the_limit(rng, limit):
    one, other = CODE.program(rng, limit), CODE.program(rng, 100)
    child = aligned_crossover(one, other, rng, limit)
    assert STANDARD.parse(child.text) == child and child.points <= limit
    assert set(child.tokens) <= {*one.tokens, *other.tokens, "(", ")"}


@given(rngs, st.floats(allow_nan=False, allow_infinity=False))
def test_relative_jitter_keeps_a_float_finite_and_of_its_sign(rng, value):
    child = float(jitter(parse(repr(value)), rng, rate=1, relative=True).text)
    assert abs(value) / 10 <= abs(child) <= abs(value) * 10 and (child < 0) == (value < 0)
