import functools
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parsers.mutation import mutated
from tests.parsers.targets import TARGETS, check, furnish


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return furnish(tmp_path_factory.mktemp("parsers"))


@functools.cache
def samples_of(name):
    return TARGETS[name].samples()


@st.composite
def near_misses(draw, name):
    data = draw(st.sampled_from(samples_of(name)))
    for seed in draw(st.lists(st.integers(0, 2**32), min_size=1, max_size=3)):
        data = mutated(data, Random(seed))
    return data


@pytest.mark.parametrize("name", TARGETS)
def test_the_samples_are_accepted(name, home):
    assert samples_of(name)
    assert all(check(TARGETS[name], sample, home) for sample in samples_of(name))


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=40)
@given(st.data())
def test_any_input_is_refused_clearly_or_can_be_used(name, home, data):
    check(TARGETS[name], data.draw(near_misses(name) | st.binary()), home)
