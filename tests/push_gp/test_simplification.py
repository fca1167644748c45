from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from push_gp import RandomCode, parse, run, simplify

programs = st.integers(0, 2**32).map(lambda seed: RandomCode().program(Random(seed), 40))


def integers(program):
    return [run(program.text, integer=[n]).integer for n in (2, 5)]


@pytest.mark.parametrize(
    ("text", "simple"),
    [
        ("( 1.5 ( TRUE ( FALSE ) ) 3 )", "( 3 )"),
        ("( ( ( 3 ) ( INTEGER.+ ) ) )", "( 3 INTEGER.+ )"),
        ("( 4 3 INTEGER.SWAP INTEGER.POP INTEGER.* )", "( 3 INTEGER.* )"),
        ("( 9 1 2 3 4 5 6 7 8 8 INTEGER.YANK INTEGER.POP )", "( 1 2 3 4 5 6 7 8 )"),
        ("( INTEGER.DUP 3 INTEGER.< EXEC.IF ( 1.5 TRUE ) 7 )", None),
        ("FLOAT.+", "( )"),
        ("3", "3"),
    ],
)
def test_code_with_no_effect_goes(text, simple):
    program = parse(text)
    found = simplify(program, lambda other: integers(other) == integers(program))
    assert found.text == (simple or "( INTEGER.DUP 3 INTEGER.< EXEC.IF ( ) 7 )")


def test_two_distant_atoms_go_if_they_can_only_go_together():
    wanted = parse("( 1 2 3 4 5 6 7 8 )")
    assert simplify(parse("( a 1 2 3 4 5 6 7 8 b )"), wanted.__eq__) == wanted


@given(programs, st.integers(0, 2**32))
def test_whatever_the_test_it_is_asked_once_about_each_of_some_smaller_programs(program, seed):
    def search():
        asked, rng = {}, Random(seed)

        def still_good(other):
            assert other not in asked and parse(other.text) == other
            assert other.points <= program.points
            return asked.setdefault(other, rng.random() < 0.1)

        return simplify(program, still_good), asked

    found, asked = search()
    assert found == [program, *filter(asked.get, asked)][-1]
    assert search() == (found, asked)


@given(programs)
@settings(max_examples=20)
def test_a_simplified_program_is_still_good_and_cannot_be_simplified_again(program):
    def still_good(other):
        return integers(other) == integers(program)

    found = simplify(program, still_good)
    assert still_good(found) and simplify(found, still_good) == found


@pytest.mark.parametrize(
    "text", ["1 " * 9999, "( " * 9999 + "1" + " )" * 9999], ids=["flat", "deep"]
)
def test_the_largest_programs_get_no_more_than_the_tries_allowed(text):
    program, asked = parse(text), []
    assert simplify(program, lambda other: asked.append(other.points), max_tries=50) == program
    assert 0 < len(asked) <= 50


def test_a_large_program_is_stripped_in_few_tries():
    program = parse("1 " * 6000 + "2 " + "1 " * 3000)
    assert simplify(program, lambda other: "2" in other.text, max_tries=100).text == "( 2 )"
