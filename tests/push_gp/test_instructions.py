"""What each instruction does. A case gives a program and every stack that it leaves non-empty."""

import math

import pytest

import push_gp
from push_gp import Limits
from push_gp.instructions import OPERATIONS
from push_gp.limits import MAX_COMPONENT, MAX_FLOAT, MAX_INTEGER
from push_gp.state import STACKS, Atom

T, F = True, False


def stacks(text, **options):
    result = vars(push_gp.run(f"( CODE.FLUSH {text} )", **options))
    return {name: items for name, items in result.items() if items and name != "steps"}


def quoted(*items):
    return " ".join(f"CODE.QUOTE {item}" for item in items)


CASES = {
    "TRUE FALSE BOOLEAN.AND TRUE TRUE BOOLEAN.AND": {"boolean": [F, T]},
    "TRUE FALSE BOOLEAN.OR FALSE FALSE BOOLEAN.OR": {"boolean": [T, F]},
    "TRUE BOOLEAN.NOT FALSE BOOLEAN.NOT": {"boolean": [F, T]},
    "0 BOOLEAN.FROMINTEGER -3 BOOLEAN.FROMINTEGER 0.1 BOOLEAN.FROMFLOAT": {"boolean": [F, T, T]},
    "9 4 INTEGER.+ 9 4 INTEGER.- 9 -4 INTEGER.*": {"integer": [13, 5, -36]},
    "-9 4 INTEGER./ 9 -4 INTEGER./ -9 -4 INTEGER./": {"integer": [-2, -2, 2]},
    "-9 4 INTEGER.% 9 -4 INTEGER.%": {"integer": [3, -3]},
    "9 0 INTEGER./ INTEGER.%": {"integer": [9, 0]},
    "9 4 INTEGER.< 9 4 INTEGER.> 4 4 INTEGER.<": {"boolean": [F, T, F]},
    "9 4 INTEGER.MIN 9 4 INTEGER.MAX": {"integer": [4, 9]},
    "TRUE INTEGER.FROMBOOLEAN -3.9 INTEGER.FROMFLOAT": {"integer": [1, -3]},
    "1.5 0.5 FLOAT.+ 1.5 0.5 FLOAT.- 1.5 0.5 FLOAT.* 1.5 0.5 FLOAT./": {"float": [2, 1, 0.75, 3]},
    "-1.5 2.0 FLOAT.%": {"float": [0.5]},
    "1.5 0.0 FLOAT./ FLOAT.%": {"float": [1.5, 0.0]},
    "1.5 0.5 FLOAT.< 1.5 0.5 FLOAT.>": {"boolean": [F, T]},
    "1.5 0.5 FLOAT.MIN 1.5 0.5 FLOAT.MAX": {"float": [0.5, 1.5]},
    "0.5 FLOAT.SIN 0.5 FLOAT.COS 0.5 FLOAT.TAN": {
        "float": pytest.approx([math.sin(0.5), math.cos(0.5), math.tan(0.5)])
    },
    "FALSE FLOAT.FROMBOOLEAN 6 FLOAT.FROMINTEGER": {"float": [0.0, 6.0]},
    # Numbers saturate.
    f"{MAX_INTEGER} 1 INTEGER.+ -{MAX_INTEGER} 1 INTEGER.-": {
        "integer": [MAX_INTEGER, -MAX_INTEGER]
    },
    "4294967296 -4294967296 INTEGER.* 3037000499 INTEGER.DUP INTEGER.*": {
        "integer": [-MAX_INTEGER, 3037000499**2]
    },
    "-1e300 INTEGER.FROMFLOAT": {"integer": [-MAX_INTEGER]},
    "1e308 1e308 FLOAT.* -1.0 1e-320 FLOAT./": {"float": [MAX_FLOAT, -MAX_FLOAT]},
    "1e100:0:-2 1e300 VECTOR.SCALE": {"vector": [(MAX_COMPONENT, 0, -MAX_COMPONENT)]},
    # VECTOR
    "1:2:3 4:6:8 VECTOR.+ 1:2:3 4:6:8 VECTOR.-": {"vector": [(5, 8, 11), (-3, -4, -5)]},
    "1:2:3 2.0 VECTOR.SCALE 1:2:3 2.0 VECTOR./": {"vector": [(2, 4, 6), (0.5, 1, 1.5)]},
    "1:2:3 0.0 VECTOR./": {"vector": [(1, 2, 3)], "float": [0.0]},
    "2:3:6 VECTOR.LENGTH 1:2:3 4:5:6 VECTOR.DOT 1:1:1 3:4:7 VECTOR.DISTANCE": {"float": [7, 32, 7]},
    "1:0:0 0:1:0 VECTOR.CROSS 0:0:2 4:2:0 VECTOR.MIDPOINT": {"vector": [(0, 0, 1), (2, 1, 1)]},
    "0:-5:0 VECTOR.NORMALIZE 0:0:0 VECTOR.NORMALIZE": {"vector": [(0, -1, 0), (0, 0, 0)]},
    "1:-2:3 VECTOR.NEGATE": {"vector": [(-1, 2, -3)]},
    "1:2:3 VECTOR.Z 1:2:3 VECTOR.Y 1:2:3 VECTOR.X 4:5:6 VECTOR.SPLIT": {
        "float": [3, 2, 1, 4, 5, 6]
    },
    "1.0 2.0 3.0 VECTOR.FROMFLOATS 4.0 VECTOR.FROMFLOAT": {"vector": [(1, 2, 3), (4, 4, 4)]},
    "0:0:0 1.0 VECTOR.SETX 2.0 VECTOR.SETY 3.0 VECTOR.SETZ": {"vector": [(1, 2, 3)]},
    # NAME
    "x 4 INTEGER.DEFINE x x": {"integer": [4, 4]},
    "x 0.5 FLOAT.DEFINE y TRUE BOOLEAN.DEFINE x y": {"float": [0.5], "boolean": [T]},
    "x 1:2:3 VECTOR.DEFINE x": {"vector": [(1, 2, 3)]},
    "x EXEC.DEFINE ( 1 2 ) x 3": {"integer": [1, 2, 3]},
    "x CODE.QUOTE ( 1 2 ) CODE.DEFINE ( x 3 ) 4": {"integer": [1, 2, 3, 4]},
    "x 4 INTEGER.DEFINE NAME.QUOTE 5 x INTEGER.DEFINE x": {"integer": [5]},
    "x 4 INTEGER.DEFINE NAME.QUOTE x CODE.DEFINITION y CODE.DEFINITION": {"code": ["4"]},
    "NAME.RANDBOUNDNAME x 4 INTEGER.DEFINE NAME.RANDBOUNDNAME": {"name": ["x"]},
    "_1 NAME.RAND NAME.RAND": {"name": ["_1", "__1", "_2"]},
    # EXEC
    "TRUE EXEC.IF 1 2 FALSE EXEC.IF 3 4": {"integer": [1, 4]},
    "( ( TRUE EXEC.IF ) 1 ) 2 3": {"integer": [1, 3]},
    "EXEC.K 1 2 3": {"integer": [1, 3]},
    "EXEC.S 1 2 3 4": {"integer": [1, 3, 2, 3, 4]},
    "3 EXEC.Y ( 1 INTEGER.- INTEGER.DUP 0 INTEGER.> EXEC.IF 0.5 EXEC.POP )": {
        "integer": [0],
        "float": [0.5, 0.5],
    },
    "7 5 EXEC.DO*RANGE ( ) 9": {"integer": [7, 6, 5, 9]},
    "3 EXEC.DO*COUNT ( )": {"integer": [0, 1, 2]},
    "2 EXEC.DO*TIMES 8": {"integer": [8, 8]},
    "0 EXEC.DO*TIMES 8 -1 EXEC.DO*COUNT 9": {"integer": [0, 8, -1, 9]},
    "EXEC.DUP 1 EXEC.POP 2 EXEC.SWAP 3 4 EXEC.ROT 5 6 7": {"integer": [1, 1, 4, 3, 7, 5, 6]},
    "1 ( EXEC.FLUSH 2 ) 3": {"integer": [1]},
    "( EXEC.STACKDEPTH ( ) ) ( ( ) ( ) )": {"integer": [2]},
    "2 EXEC.YANK a b c": {"name": ["c", "a", "b"]},
    "1 EXEC.YANKDUP a b": {"name": ["b", "a", "b"]},
    "2 EXEC.SHOVE a b c": {"name": ["b", "c", "a"]},
    "EXEC.= ( 1 a ) ( 1 a ) EXEC.= ( 1 ) ( 1.0 )": {"boolean": [T, F]},
    # CODE as control
    "CODE.NOOP": {},
    f"{quoted('( CODE.STACKDEPTH )')} CODE.DO 7": {"integer": [1, 7]},
    f"{quoted('( CODE.STACKDEPTH )')} CODE.DO* 7": {"integer": [0, 7]},
    f"{quoted(1, 2)} TRUE CODE.IF {quoted(3, 4)} FALSE CODE.IF": {"integer": [1, 4]},
    f"4 6 {quoted('( )')} CODE.DO*RANGE": {"integer": [4, 5, 6]},
    f"2 {quoted(8)} CODE.DO*COUNT": {"integer": [0, 8, 1, 8]},
    f"2 {quoted('( 8 9 )')} CODE.DO*TIMES": {"integer": [8, 9, 8, 9]},
    # CODE as data
    "TRUE CODE.FROMBOOLEAN 1 CODE.FROMINTEGER 1.0 CODE.FROMFLOAT x CODE.FROMNAME": {
        "code": ["TRUE", "1", "1.0", "x"]
    },
    "1:2:3 CODE.FROMVECTOR": {"code": ["1.0:2.0:3.0"]},
    f"{quoted('( )', 'a')} CODE.ATOM CODE.ATOM": {"boolean": [T, F]},
    f"{quoted('( )', 'a', '( a )')} CODE.NULL CODE.NULL CODE.NULL": {"boolean": [F, F, T]},
    f"{quoted('a', '( a ( b c ) )')} CODE.LENGTH CODE.LENGTH": {"integer": [2, 1]},
    f"{quoted('( a ( b c ) )')} CODE.SIZE": {"integer": [5]},
    f"{quoted('( ( a ) b )')} CODE.CAR {quoted('( )')} CODE.CAR": {"code": ["( a )", "( )"]},
    f"{quoted('( ( a ) b )')} CODE.CDR {quoted('a')} CODE.CDR": {"code": ["( b )", "( )"]},
    f"{quoted('( a )', 'b')} CODE.CONS": {"code": ["( ( a ) b )"]},
    f"{quoted('a', '( b )')} CODE.LIST": {"code": ["( a ( b ) )"]},
    f"{quoted('( a b )', 'c')} CODE.APPEND": {"code": ["( c a b )"]},
    f"{quoted('( a ( b ) c )')} -4 CODE.NTH {quoted('( )')} 1 CODE.NTH": {"code": ["( b )", "( )"]},
    f"{quoted('( a ( b ) c )')} 4 CODE.NTHCDR": {"code": ["( ( b ) c )"]},
    f"{quoted('b', '( a ( b ) )', 'a', '( a )')} CODE.MEMBER CODE.MEMBER": {"boolean": [T, F]},
    f"{quoted('z', '( a )', '( b )', '( a ( b ) )')} CODE.POSITION CODE.POSITION": {
        "integer": [1, -1]
    },
    f"{quoted('b', '( b )', '( a ( b ) )', 'b')} CODE.CONTAINS CODE.CONTAINS": {"boolean": [T, F]},
    f"{quoted('c', '( a ( ( b ) c ) c )')} CODE.CONTAINER": {"code": ["( ( b ) c )"]},
    f"{quoted('z', '( a )')} CODE.CONTAINER": {"code": ["( )"]},
    f"{quoted('( a ( b c ) )')} 7 CODE.EXTRACT": {"code": ["( b c )"]},
    f"{quoted('( y z )', '( a ( b c ) d )')} 3 CODE.INSERT CODE.DUP 1 CODE.NTH": {
        "code": ["( a ( ( y z ) c ) d )", "( ( y z ) c )"]
    },
    f"{quoted('( a a )', 'a', '( a ( b a ) ( ) )')} CODE.SUBST": {
        "code": ["( ( a a ) ( b ( a a ) ) ( ) )"]
    },
    f"{quoted('( a a ( b ) )', '( a ( b ) c )')} CODE.DISCREPANCY": {"integer": [4]},
}


@pytest.mark.parametrize("text", CASES)
def test_instruction(text):
    assert stacks(text) == CASES[text]


# Three items for each stack, as they are pushed and as they come back.
ITEMS = {
    "boolean": ("TRUE FALSE FALSE", [T, F, F]),
    "integer": ("10 20 30", [10, 20, 30]),
    "float": ("1.0 2.0 3.0", [1.0, 2.0, 3.0]),
    "vector": ("1:0:0 0:1:0 0:0:1", [(1, 0, 0), (0, 1, 0), (0, 0, 1)]),
    "name": ("x y z", ["x", "y", "z"]),
    "code": (quoted("x", "( y )", "( )"), ["x", "( y )", "( )"]),
}
REARRANGEMENTS = {
    "{}.DUP": "abcc",
    "{}.POP": "ab",
    "{}.SWAP": "acb",
    "{}.ROT": "bca",
    "{}.FLUSH": "",
    "1 {}.YANK": "acb",
    "99 {}.YANK": "bca",
    "2 {}.YANKDUP": "abca",
    "-5 {}.YANKDUP": "abcc",
    "1 {}.SHOVE": "acb",
    "99 {}.SHOVE": "cab",
}


@pytest.mark.parametrize("kind", ITEMS)
def test_every_type_has_the_stack_instructions(kind):
    text, items = ITEMS[kind]
    for instruction, order in REARRANGEMENTS.items():
        left = stacks(f"{text} {instruction.format(kind)}").get(kind, [])
        assert left == [items["abc".index(letter)] for letter in order], instruction
    assert stacks(f"{text} {kind}.STACKDEPTH")["integer"][-1] == 3
    assert stacks(f"{text} {kind}.DUP {kind}.=")["boolean"][-1] is True
    assert stacks(f"{text} {kind}.POP {kind}.=")["boolean"][-1] is False


@pytest.mark.parametrize(
    "operation", [o for op, o in OPERATIONS.items() if op >= len(Atom)], ids=lambda o: o.name
)
def test_with_an_argument_missing_nothing_is_popped(operation):
    one = {kind: text.split()[0] for kind, (text, _) in ITEMS.items()} | {"code": quoted(1)}
    needs = dict(zip(STACKS, operation.needs, strict=True))
    for short in (kind for kind in STACKS if needs[kind]):
        given = needs | {short: needs[short] - 1}
        before = " ".join(f"{one[kind]} " * given[kind] for kind in one)
        after = "77 " * given["exec"]
        assert stacks(f"{before} {operation.name} {after}") == stacks(f"{before} {after}")


def test_push_3_has_142_instructions():
    assert sum("VECTOR" not in name for name in push_gp.STANDARD.instructions) == 142


def test_random_values_cover_their_ranges_and_follow_the_seed():
    text = "300 EXEC.DO*TIMES ( BOOLEAN.RAND INTEGER.RAND FLOAT.RAND VECTOR.RAND )"
    drawn = stacks(text, limits=Limits(steps=10_000))
    assert set(drawn["boolean"]) == {T, F}
    assert set(drawn["integer"]) == set(range(-10, 11))
    for values in (drawn["float"], *zip(*drawn["vector"], strict=True)):
        assert -1 <= min(values) < -0.9 and 0.9 < max(values) <= 1
    assert drawn == stacks(text, limits=Limits(steps=10_000))
    assert drawn != stacks(text, limits=Limits(steps=10_000), seed=1)


def test_random_code_has_at_most_the_points_asked_for():
    made = stacks("100 EXEC.DO*TIMES ( -32 CODE.RAND )", limits=Limits(steps=10_000))["code"]
    assert {push_gp.parse(text).points for text in made} == set(range(1, 8))


def test_code_instructions_lists_them_all_where_they_fit():
    [listed] = stacks("CODE.INSTRUCTIONS", limits=Limits(points=500))["code"]
    assert listed.split()[1:-1] == list(push_gp.STANDARD.instructions)
    assert stacks("CODE.INSTRUCTIONS") == {}
