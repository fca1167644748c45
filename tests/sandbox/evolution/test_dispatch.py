import random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox import MatchFailed
from sandbox.evolution.executors.batches import Played
from sandbox.evolution.executors.dispatch import Dispatcher
from sandbox.match import Fixture
from tests.helpers import stopped_clock


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """So that a busy machine makes no batch overdue."""
    return stopped_clock(monkeypatch, "sandbox.evolution.executors.dispatch")


def fixtures(count, seconds=60.0):
    return (Fixture("game", None, (), seed, seconds, range(5)) for seed in range(count))


class FakeCrew:
    """Workers with two batches in hand, who answer in any order. A death loses both."""

    least_seconds = 0.01

    def __init__(self, size, seed=0, accidents=0, killer=None, cost=0.001):
        self.size, self.sent, self._hands = size, [], [[] for _ in range(size)]
        self._fate = SimpleNamespace(rng=random.Random(seed), accidents=accidents)
        self._killer, self._cost = killer, cost

    @property
    def room(self):
        return 2 * self.size - sum(map(len, self._hands))

    def send(self, batch):
        self.sent.append(len(batch.fixtures))
        min(self._hands, key=len).append(batch)

    def receive(self, _timeout):
        hand = self._fate.rng.choice([hand for hand in self._hands if hand])
        unlucky = self._fate.accidents > 0 and self._fate.rng.random() < 0.3
        self._fate.accidents -= unlucky
        if unlucky or any(game.seed == self._killer for game in hand[0].fixtures):
            return [(hand.pop(), None) for _ in list(hand)]
        batch = hand.pop(0)
        seconds = self._cost * sum(game.seconds for game in batch.fixtures)
        return [(batch, Played(list(map(batch.job, batch.fixtures)), seconds))]


def place(fixture):
    return fixture.seed, fixture.level


@given(st.integers(1, 9), st.integers(0, 300), st.integers(0, 3), st.integers())
def test_results_come_whole_and_in_order_whoever_is_lost(size, count, accidents, seed):
    results = Dispatcher(FakeCrew(size, seed, accidents)).map(place, fixtures(count), count)
    assert list(results) == [(n, n % 5) for n in range(count)]


@given(st.integers(1, 9), st.integers(0, 99), st.integers())
def test_only_the_match_that_kills_workers_is_blamed(size, killer, seed):
    with pytest.raises(MatchFailed) as failure:
        list(Dispatcher(FakeCrew(size, seed, killer=killer)).map(place, fixtures(100), 100))
    assert failure.value.fixture.seed == killer


@pytest.mark.parametrize(("cost", "games"), [(0.0001, 84), (0.001, 9), (0.1, 1)])
def test_a_batch_is_half_a_second_of_measured_work_and_less_toward_the_end(cost, games):
    crew = FakeCrew(4, cost=cost)
    list(Dispatcher(crew).map(place, fixtures(3000), 3000))
    assert crew.sent[12] == games and max(crew.sent[-4:]) <= 2


def test_games_that_are_all_slower_than_was_guessed_are_played_once(clock):
    class SlowCrew(FakeCrew):
        def receive(self, timeout):
            clock.now = 60.0
            return super().receive(timeout)

    crew = SlowCrew(4, cost=0.1)
    list(Dispatcher(crew).map(place, fixtures(300), 300))
    assert sum(crew.sent) == 300


def test_no_match_is_blamed_when_jobs_end_one_after_another(clock):
    class EndingCrew(FakeCrew):
        def receive(self, timeout):
            clock.now += timeout
            if self.size == 1:
                return super().receive(timeout) if self._hands[0] else []
            self.size -= 1
            return [(batch, None) for batch in self._hands.pop(0)]

    assert list(Dispatcher(EndingCrew(9)).map(place, fixtures(1), 1)) == [(0, 0)]
