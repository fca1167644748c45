import threading
from pathlib import Path

import pytest

import sandbox
from sandbox import InputError, Policy
from tests.helpers import requires_viewer

CHASE = (
    "def policy(senses):\n    return {'move': senses['nearest-opponent'] + senses['open-way']}\n"
)
SHORT = {"games": 4, "seconds": 2}


def chasing(effort):
    return lambda senses: {"move": effort * (senses["nearest-opponent"] + senses["open-way"])}


class Tiring:
    ticks = 0

    def __call__(self, senses):
        self.ticks += 1
        return {"move": senses["open-way"] * (self.ticks < 20)}


@pytest.mark.parametrize("policy", [chasing(0.5), Tiring])
def test_a_closure_or_a_class_plays_alike_with_any_number_of_workers(policy):
    alone, shared = (sandbox.play("tag", policy, workers=n, **SHORT) for n in (1, 2))
    assert alone == shared != sandbox.play("tag", "idle", workers=1, **SHORT)


def test_workers_play_a_policy_as_it_has_since_been_trained():
    weights = [0.0]
    policy = Policy(lambda senses: {"move": weights[0] * senses["open-way"]})
    untrained = sandbox.play("tag", policy, workers=2, **SHORT)
    weights[0] = 1.0
    alone, shared = (sandbox.play("tag", policy, workers=n, **SHORT) for n in (1, 2))
    assert alone == shared != untrained


def test_a_policy_meets_champions_in_a_recorded_tournament(smoke_run, tmp_path):
    policy = Policy(lambda s: {"move": s["quaffle"]}, name="mine", senses=["quaffle"])
    held = sandbox.tournament(smoke_run, policy, workers=2, record=tmp_path, **SHORT)
    assert [standing.name for standing in held.standings] == [str(smoke_run.path), "mine"]
    programme = sandbox.read_replay(tmp_path / "0v1-0.replay").programme
    assert programme.programs[7] == "the Python policy mine"


def test_a_policy_enters_for_each_side_that_it_can_play():
    policies = chasing(1), Policy(chasing(1), "a", "runners"), Policy({"seeker": chasing(1)}, "b")
    held = sandbox.tournament("tag", *policies, games=1, seconds=1, workers=1)
    assert [(standing.name, standing.side) for standing in held.standings] == [
        ("lambda", "seekers"),
        ("b", "seekers"),
        ("lambda", "runners"),
        ("a", "runners"),
    ]


def test_each_role_can_have_its_own_function():
    roles = {
        "chaser": lambda _: {"move": (1, 0, 0)},
        "beater": lambda _: {},
        "seeker": lambda _: {},
    }
    with sandbox.new_match("quidditch", Policy(roles | {"chaser2": lambda _: {}})) as match:
        match.step()
        assert match.actions[:7, 1].tolist() == [1, 0, 1, 1, 0, 0, 0]


@requires_viewer
def test_a_file_plays_records_and_is_watched_from_the_command_line(evopitch):
    Path("chase.py").write_text(CHASE)
    assert sandbox.play("tag", "chase.py", workers=2, **SHORT) == sandbox.play(
        "tag", chasing(1), workers=1, **SHORT
    )
    for line in (
        "play tag chase.py --seconds 1 --record a.replay",
        "tournament chase.py pursuer evader --games 1 --seconds 1",
        "watch tag chase.py --seconds 1 --screenshot a.png --size 160x90",
    ):
        status, _, errors = evopitch(line)
        assert status == 0, errors
    assert sandbox.read_replay("a.replay").programme.entries[0].name == "chase.py"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("x = 1", "play tag p.py", "defines `policy`"),
        ("policy = 1", "play tag p.py", "p.py: a policy is a function"),
        ("def policy(s):\n    return s['oops']", "play tag p.py", "p.py, line 2: KeyError"),
        ("def policy(s): pass", "play tag p.py", "dictionary of actions"),
        ("def policy(s): return {'move': 'abc'}", "play tag p.py", "finite vector"),
        (CHASE, "play tag missing.py", "missing.py: no such file"),
        pytest.param(
            CHASE, "watch p.py --screenshot a.png", "name the game before it", marks=requires_viewer
        ),
        (CHASE, "show p.py", "is a Python policy"),
        (CHASE, "tournament p.py p.py", "name the game first"),
        (CHASE, "evolve tag --from p.py", "no genes"),
    ],
)
def test_a_bad_policy_file_is_refused_with_its_cause(evopitch, text, line, cause):
    Path("p.py").write_text(text)
    status, _, errors = evopitch(line)
    assert status == 2
    assert cause in errors


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (Policy(chasing(1), side="runners"), "its seat takes seekers"),
        (Policy(chasing(1), side="runers"), "did you mean runners"),
        (Policy(chasing(1), senses=["wall"]), "unknown sense"),
        (Policy({"runner": chasing(1)}), "no function for the role seeker"),
        (Policy(lambda _: [0.0], arrays=True), "10 finite numbers"),
        (lambda _, lock=threading.Lock(): {}, "use one worker"),  # noqa: B008
    ],
)
def test_a_bad_policy_is_refused_with_its_cause(policy, cause):
    with pytest.raises(InputError, match=cause):
        sandbox.play("tag", policy, workers=2, **SHORT)
