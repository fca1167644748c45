import math
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import push_gp
from push_gp import Atom, Job, Limits, Machine, Port, RandomCode, Vocabulary, run
from push_gp.limits import MAX_FLOAT, MAX_INTEGER, MAX_PROGRAM_POINTS


def test_inputs_load_from_bottom_to_top_and_the_program_starts_on_code():
    result = run("( INTEGER.- )", integer=[5, 3], float=[1], boolean=[True], name=["TRUE"])
    assert (result.integer, result.float, result.boolean) == ([2], [1.0], [True])
    assert (result.name, result.code) == (["TRUE"], ["( INTEGER.- )"])


def test_every_item_taken_from_exec_is_a_step():
    assert run("( 1 ( 2 ( ) ) )", integer=[1, 2, 3]).steps == 5


def test_the_step_limit_stops_an_endless_loop():
    result = run("( EXEC.Y 1 )", limits=Limits(steps=31))
    assert (result.steps, result.integer) == (31, [1] * 10)


def test_a_value_pushed_on_a_full_stack_is_dropped():
    assert run("( 1 2 3 4 )", limits=Limits(stack=3)).integer == [1, 2, 3]


def test_a_program_that_overflows_exec_stops():
    result = run("( x EXEC.DEFINE ( x 1 1 1 ) x )", limits=Limits(stack=10))
    assert result.steps < 30 and result.integer == []


def test_code_that_would_be_too_large_is_not_made():
    text = "( CODE.QUOTE ( a b ) CODE.DUP CODE.LIST )"
    assert run(text, limits=Limits(points=6)).code == ["( a b )", "( a b )"]
    assert run(text, limits=Limits(points=7)).code[-1] == "( ( a b ) ( a b ) )"


def test_a_long_loop_outlives_many_collections_of_the_heap():
    text = """( step EXEC.DEFINE ( INTEGER.+ ) CODE.QUOTE a CODE.QUOTE ( b ) CODE.CONS
                one 1 INTEGER.DEFINE 0 50000 EXEC.DO*TIMES ( one step EXEC.POP ( ( ) ) ) 7 )"""
    result = run(text, limits=Limits(steps=1_000_000))
    assert (result.integer, result.code[-1]) == ([50_000, 7], "( a b )")


@pytest.mark.parametrize("sharing", ["EXEC.DUP", "( 0 EXEC.YANKDUP )"])
def test_a_loop_that_is_shared_keeps_its_own_count(sharing):
    text = f"( 0 3 EXEC.DO*RANGE ( INTEGER.DUP 1 INTEGER.= EXEC.IF {sharing} ( ) ) )"
    assert run(text).integer == [0, 1, 2, 3, 2, 3]


def test_a_loop_inside_another_kind_keeps_its_own_body():
    result = run("( EXEC.Y ( 1 2 EXEC.DO*RANGE 7 ) )", limits=Limits(steps=24))
    assert result.integer == [1, 7, 2, 7] * 2


@pytest.mark.parametrize("loop", ["EXEC.Y", "1000 EXEC.DO*TIMES", "1000 EXEC.DO*COUNT"])
def test_a_plain_loop_builds_no_more_code_as_it_turns(loop):
    def built(steps):
        machine = Machine([Job(push_gp.parse(f"{loop} ( 1 2.0 )"), limits=Limits(steps))])
        machine.run(0)
        return machine.state["used"].item()

    assert built(30) == built(3000)


def test_a_loop_is_not_mistaken_for_code_that_a_collection_moves_to_its_place():
    litter, more = "0 CODE.FROMINTEGER CODE.POP " * 93, "CODE.DUP CODE.CDR CODE.POP " * 300
    text = f"CODE.QUOTE ( {'1 ' * 900} ) {litter} 1 EXEC.DO*COUNT ( {more} 5 7 EXEC.DO*RANGE 9 )"
    assert run(text, limits=Limits(steps=10_000, points=1000)).integer == [0, 5, 9, 6, 9, 7, 9]


def test_a_program_that_hoards_code_stops_when_the_heap_is_full():
    text = f"( CODE.QUOTE ( {'1 ' * 900} ) EXEC.Y ( CODE.DUP 0 CODE.NTHCDR ) )"
    result = run(text, limits=Limits(steps=1_000_000, stack=10_000, points=1000))
    assert result.steps < 10_000 and len(set(result.code[1:])) == 1


def test_the_deepest_and_the_longest_program_run():
    depth = MAX_PROGRAM_POINTS - 1
    limits = Limits(steps=20_000, stack=1)
    assert run("(" * depth + "7" + ")" * depth, limits=limits).integer == [7]
    assert run("EXEC.STACKDEPTH" + " ( )" * (depth - 1), limits=limits).integer == [depth - 1]


@pytest.mark.parametrize(
    "inputs",
    [
        {"float": [math.nan]},
        {"integer": [2**63]},
        {"vector": [(0, math.inf, 0)]},
        {"name": ["two words"]},
        {"integer": range(1001)},
    ],
)
def test_inputs_that_the_machine_cannot_hold_are_refused(inputs):
    with pytest.raises(ValueError):
        run("( )", **inputs)


@pytest.mark.parametrize("limits", [{"steps": 0}, {"stack": 10_001}, {"points": 1.5}])
def test_limits_have_ceilings(limits):
    with pytest.raises(ValueError, match="must be a whole number from 1"):
        Limits(**limits)


CODE_HEAVY = RandomCode(
    [*push_gp.CONSTANTS] * 8
    + [*push_gp.STANDARD.instructions]
    + ["CODE.QUOTE", "CODE.DUP", "EXEC.Y", "FLOAT.*", "VECTOR.SCALE", "VECTOR.CROSS"] * 8
)


@settings(max_examples=1000)
@given(
    seed=st.integers(0, 2**32),
    limits=st.builds(Limits, st.integers(1, 5000), st.integers(4, 60), st.integers(1, 200)),
    floats=st.lists(st.sampled_from([MAX_FLOAT, -MAX_FLOAT, 5e-324, 0.0, 3.0]), max_size=4),
    integers=st.lists(st.sampled_from([MAX_INTEGER, -MAX_INTEGER, -1, 0, 9]), max_size=4),
)
def test_no_program_breaks_a_limit_or_makes_a_nan(seed, limits, floats, integers):
    program = CODE_HEAVY.program(Random(seed), 200)
    vectors = [(1e100, -1e100, 0.0), (0.0, 0.0, 0.0)]
    result = run(program, float=floats, integer=integers, vector=vectors, limits=limits)
    assert result.steps <= limits.steps
    assert all(
        len(items) <= limits.stack for name, items in vars(result).items() if name != "steps"
    )
    assert np.isfinite(result.float).all() and np.isfinite(result.vector).all()
    assert all(abs(n) <= MAX_INTEGER for n in result.integer)
    assert all(push_gp.parse(text).points <= limits.points for text in result.code)


PORTS = Vocabulary(
    [
        Port("flag", Atom.READ_BOOLEAN, 0),
        Port("x", Atom.READ_FLOAT, 1),
        Port("where", Atom.READ_VECTOR, 2),
        Port("say", Atom.WRITE_BOOLEAN, 0),
        Port("answer", Atom.WRITE_FLOAT, 2),
        Port("go", Atom.WRITE_VECTOR, 4),
        Port("dash", Atom.WRITE_DIRECTION, 4),
        Port("aim", Atom.WRITE_VECTOR_OR_ZERO, 4),
    ]
)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("flag say x answer where go", [1, 1, 1, 2.5, 1, 0, 3, 4]),
        ("say answer go dash", [0] * 8),
        ("1:1:1 go where dash", [0, 0, 0, 0, 1, 0, 0.6, 0.8]),
        ("where aim aim", [0, 0, 0, 0, 1, 0, 0, 0]),
    ],
)
def test_ports_read_and_write_a_jobs_own_row(text, written):
    inputs, outputs = np.array([[0.0] * 5, [1, 2.5, 0, 3, 4]]), np.full((2, 8), 9.0)
    Machine([Job(PORTS.parse(text), row=1)], PORTS, inputs, outputs).run(0)
    assert outputs.tolist() == [[9.0] * 8, written]


def outputs_and_steps(program, **options):
    inputs, outputs = np.array([[1, 2.5, 0, 3, 4]]), np.zeros((1, 8))
    machine = Machine([Job(program, limits=Limits(steps=300), **options)], PORTS, inputs, outputs)
    machine.run(0)
    return outputs.tolist(), machine.steps.item()


@pytest.mark.parametrize(
    ("body", "steps"),
    [("( x FLOAT.+ CODE.DUP )", 4), ("( x answer )", 300), ("$a", 300), ("CODE.DO", 300)],
)
def test_an_endless_loop_that_can_write_nothing_is_not_run_for_its_outputs(body, steps):
    program = PORTS.parse(f"( x answer EXEC.Y {body} )")
    assert outputs_and_steps(program, outputs_only=True)[1] == steps
    assert outputs_and_steps(program)[1] == 300


LOOPING = RandomCode(
    [*push_gp.CONSTANTS, "EXEC.Y", "EXEC.POP", "EXEC.DEFINE", "CODE.QUOTE", "x", "answer"] * 15
    + [*PORTS.instructions],
    PORTS,
)


@settings(max_examples=1000)
@given(seed=st.integers(0, 2**32))
def test_stopping_early_changes_no_output(seed):
    program = LOOPING.program(Random(seed), 30)
    assert outputs_and_steps(program, outputs_only=True)[0] == outputs_and_steps(program)[0]


def test_a_job_inherits_nothing_from_the_one_before():
    texts = ["$v 1.0 FLOAT.DEFINE 2.0 NAME.QUOTE", "$v answer"]
    outputs = np.zeros((2, 8))
    Machine([Job(PORTS.parse(t), row) for row, t in enumerate(texts)], PORTS, None, outputs).run(0)
    assert not outputs[1].any()


def test_a_row_outside_the_arrays_is_refused():
    with pytest.raises(ValueError, match="row must be from 0 to 1"):
        Machine([Job(push_gp.parse("1"), row=2)], inputs=np.zeros((2, 3)))


def test_arrays_too_narrow_for_the_ports_are_refused():
    with pytest.raises(ValueError, match="need from 8 to"):
        Machine([Job(PORTS.parse("x"))], PORTS, outputs=np.zeros((1, 7)))


@pytest.mark.parametrize("text", ["", "1 2", "( 1", ")", "( ) )", "( ) 1", "bare"])
def test_a_program_that_did_not_come_from_the_parser_is_checked(text):
    with pytest.raises(ValueError):
        Machine([Job(push_gp.Program(text))])
