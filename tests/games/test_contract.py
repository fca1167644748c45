from pathlib import Path

import pytest

import sandbox
from sandbox.contract import CHECKS
from sandbox.game import game_names

REACH = Path(__file__).parents[2] / "examples" / "reach.py"


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("game", [*game_names(), pytest.param(REACH, id="reach")])
def test_every_game_keeps_the_contract(game, check):
    check(sandbox.find_game(game))  # raises BrokenPromise


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"""My velocity."""', "", "my-velocity has no help"),
        ('"my-velocity"', '"FLOAT.+"', "the same name"),
        ('"inside", Kind.BOOLEAN', '"inside", Kind.BOOLEAN, roles=("skatr",)', "mean skater"),
        ('"skater"})', '"skater"}, default_team="pro")', "no team pro"),
        ("seconds=8,", "agents=lambda _: [plain.Agent(0, 'x')],", "no member x"),
        ("return self.velocity[me]", "return self.rng.random(3)", "differs when read again"),
        ("return self.velocity[me]", "return np.full(3, np.nan)", "is not finite"),
        (") < self.settings.radius", ") * 2", "inside is neither 0 nor 1"),
        ("self.rng.uniform(6, 12)", "np.random.uniform(6, 12)", "two different matches"),
        (" / max(norm(effort), 1)", "", "1,000 km away"),
        ("[0.05 / (1 + self.nearest)]", "[np.inf]", "fitness is not finite"),
    ],
)
def test_a_game_that_breaks_it_is_told_how(evopitch, old, new, complaint):
    Path("broken.py").write_text(REACH.read_text().replace(old, new))
    status, _, errors = evopitch("check broken.py")
    assert status == 2
    assert complaint in errors
