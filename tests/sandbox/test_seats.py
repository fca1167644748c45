"""Games whose seats are unlike those of the built-in ones."""

import pytest

import sandbox

GAME = """
from sandbox import plain
from sandbox.plain import Kind, Seat, Side

SENSES, ACTIONS = plain.PlainSenses(), plain.Actions()
ACTIONS.declare("move", Kind.VECTOR, "Does nothing.")
A, B = Side("a", {"one": "one"}), Side("b", {"one": "one"})


class Lottery(plain.PlainRules):
    def set_up(self):
        for agent in range(len(self.agents)):
            self.add_body(plain.sphere(radius=0.4, mass=60), at=(agent, 0, 0.4))

    @SENSES.declare("here", Kind.VECTOR)
    def here(self, me):
        "My position."
        return self.position[me]

    def act(self, actions):
        pass

    def referee(self):
        self.score[self.rng.integers(len(self.agents))] += 1
        return True


GAME = plain.plain_game(Lottery, name="lottery", seats=SEATS, senses=SENSES, actions=ACTIONS)
"""


@pytest.fixture
def evolve(tmp_path):
    def run(seats, **settings):
        (game := tmp_path / "lottery.py").write_text(GAME.replace("SEATS", seats))
        options = {"preset": "smoke", "workers": 1, "out": tmp_path / "run"}
        return sandbox.evolve(game, settings=settings, **options)

    return run


@pytest.mark.parametrize("seats", ["(Seat(A),) * 4", "(Seat(A), Seat(B, False), Seat(B, False))"])
def test_a_side_with_more_seats_than_a_pool_or_a_final_has_teams_evolves(evolve, seats):
    assert evolve(seats, evolution={"rivals": 1, "finalists": 2}).generations == 3


def test_a_tournament_rates_only_the_seats_of_a_side_that_score(evolve):
    run = evolve("(Seat(A, False), Seat(A), Seat(A))")
    held = sandbox.tournament(run, games=2, workers=1)
    assert [game.teams for game in held.played] == [(0, 1), (0, 2), (1, 2), (1, 0), (2, 0), (2, 1)]
