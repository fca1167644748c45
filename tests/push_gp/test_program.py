import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from push_gp import STANDARD, ParseError, parse
from push_gp.limits import MAX_COMPONENT, MAX_INTEGER, MAX_PROGRAM_POINTS
from push_gp.vocabulary import Names

components = st.floats(-MAX_COMPONENT, MAX_COMPONENT).map(repr)
atoms = st.one_of(
    st.sampled_from([*STANDARD.instructions, "TRUE", "FALSE", "$TRUE", "$1", "$$", "$CODE.DO"]),
    st.integers(-MAX_INTEGER, MAX_INTEGER).map(str),
    st.floats(allow_nan=False, allow_infinity=False).map(repr),
    st.tuples(components, components, components).map(":".join),
    st.from_regex(r"\$[a-zé-]{1,5}", fullmatch=True),
)
texts = st.recursive(atoms, lambda items: st.lists(items).map(lambda i: " ".join(["(", *i, ")"])))


@given(texts)
def test_text_survives_parsing_printing_and_encoding(text):
    program, names = STANDARD.parse(text), Names()
    points = STANDARD.encode(program, names)
    assert str(program) == text
    assert len(points) == program.points
    assert STANDARD.decode(points, 0, names) == program
    assert parse(STANDARD.bare(program)) == program


@given(st.text("()$:.e-+19 \nTRUEx\x00٣"))
def test_any_text_is_a_program_or_a_parse_error(text):
    with contextlib.suppress(ParseError):
        program = parse(text)
        assert STANDARD.parse(program.text) == program


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("(true(integer.+)\r\n\t+3)", "( TRUE ( INTEGER.+ ) 3 )"),
        ("1 .5 2. 1E3 1:-2:.5", "( 1 0.5 2.0 1000.0 1.0:-2.0:0.5 )"),
        ("", "( )"),
        ("nan", "$nan"),
    ],
)
def test_spacing_case_and_spelling_of_numbers_do_not_matter(text, canonical):
    assert parse(text).text == canonical


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("( 1 ( 2 )", "column 1 of the program: this '(' is never closed"),
        ("( 1 )\n )", "line 2, column 2 of the program: this ')' closes nothing"),
        ("( INTEGER.DUPP )", "unknown instruction 'INTEGER.DUPP'; did you mean 'INTEGER.DUP'?"),
        ("( q )", "a NAME is written as $name"),
        ("1e999", "out of range"),
        ("9" * 5000, "out of range"),
        ("1 " * MAX_PROGRAM_POINTS, "at most 10,000 points"),
        (" " * 2_000_000, "at most 1,000,000 characters"),
    ],
    ids=range(8),
)
def test_an_error_gives_the_place_and_the_cause(text, message):
    with pytest.raises(ParseError) as caught:
        STANDARD.parse(text)
    assert message in str(caught.value)
