import dataclasses
import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sandbox
from sandbox.analysis.entrants import Entrant, Field, sample_generations
from sandbox.analysis.gathering import gather
from sandbox.analysis.standings import Played, Tournament
from sandbox.game import Seat
from tests.helpers import QUIDDITCH, TAG

QUICK = {"seconds": 5, "workers": 1}


def staged(game, entrants, scores, games=20):
    """A tournament in which each line-up always has the same score."""
    played = [
        Played(teams, sandbox.Result(seed, None, 1, score, None, {}, [0.0] * len(game.seats), []))
        for seed in range(games)
        for teams, score in scores.items()
    ]
    return Tournament(Field(game, entrants, []), played, 1.0)


def lineage(run, game, side, count):
    team = sandbox.load_team(game.name, side, "idle")
    return [Entrant(f"g{number}", team, run, number) for number in range(count)]


@pytest.mark.parametrize(
    ("generations", "expected"),
    [
        (3, [0, 1, 2]),
        (12, [0, 2, 4, 6, 8, 10, 11]),
        (20, [0, 10, 19]),
        (101, list(range(0, 101, 10))),
        (1000, [*range(0, 1000, 100), 999]),
    ],
)
def test_every_tenth_champion_enters_unless_the_run_is_short_or_long(generations, expected):
    assert sample_generations(range(generations), None) == expected


@given(st.integers(1, 20_000))
def test_a_run_of_any_length_enters_its_first_its_latest_and_few_others(generations):
    chosen = sample_generations(range(generations), None)
    assert (chosen[0], chosen[-1]) == (0, generations - 1) and len(chosen) <= 16


def test_each_game_is_one_that_play_gives_and_the_teams_swap_ends(smoke_run):
    held = sandbox.tournament(smoke_run, games=2, seed=5, **QUICK)
    assert sorted((result.seed, teams) for teams, result in held.played) == [
        *((5, pair) for pair in [(0, 1), (0, 2), (1, 2)]),
        *((6, pair) for pair in [(1, 0), (2, 0), (2, 1)]),
    ]
    earned = []
    for teams, result in held.played:
        names = [held.standings[team].name for team in teams]
        assert [result] == sandbox.play("quidditch", *names, smoke_run, seed=result.seed, **QUICK)
        earned += [result.fitness[teams.index(0)]] if 0 in teams else []
    assert held.standings[0].fitness == pytest.approx(sum(earned) / 4)


def test_workers_change_neither_results_nor_replays(tmp_path):
    def hold(workers):
        folder = tmp_path / str(workers)
        held = sandbox.tournament(
            "kiddie", "idle", games=4, seconds=2, workers=workers, record=folder
        )
        return held.to_json(), {path.name: path.read_bytes() for path in folder.iterdir()}

    assert hold(1) == hold(2)
    replay = sandbox.read_replay(tmp_path / "2" / "1v0-3.replay").programme
    assert replay.seed == 3 and [e.name for e in replay.entries] == ["idle", "kiddie", "wild"]


def test_the_balls_are_the_runs_own_the_default_or_those_chosen(smoke_run):
    def balls(*specs, neutrals=()):
        return [neutral.name for neutral in gather(specs, None, neutrals).neutrals]

    assert balls(smoke_run) == [f"{smoke_run.path}@2"]
    assert balls(smoke_run, "kiddie") == ["wild"]
    assert balls(smoke_run, neutrals=["idle"]) == ["idle"]
    assert balls(f"{smoke_run.path}@0", f"{smoke_run.path}@1", "wild") == ["wild"]


def test_a_run_among_other_teams_is_its_latest_champion_unless_every_is_given(smoke_run):
    def generations(every):
        return [e.generation for e in gather([smoke_run, "kiddie"], every, ()).entrants]

    assert (generations(None), generations(2)) == ([2, None], [0, 2, None])


def test_a_half_written_generation_does_not_enter(smoke_run, tmp_path):
    run = shutil.copytree(smoke_run.path, tmp_path / "run")
    (run / "champions/0002/balls.toml").unlink()
    assert [entrant.generation for entrant in gather([run], None, ()).entrants] == [0, 1]


def test_each_side_of_tag_is_rated_apart():
    held = sandbox.tournament("pursuer", "evader", "idle", games=8, seconds=10, workers=1)
    standings = {(s.side, s.name): s for s in held.standings}
    assert standings["seekers", "pursuer"].low > standings["seekers", "idle"].high
    assert standings["runners", "evader"].rating > standings["runners", "idle"].rating
    assert held.axes() == ([0, 1], [2, 3]) and len(held.played) == 32


def test_a_side_that_always_wins_is_still_ranked_by_its_scores(smoke_run):
    entrants = lineage(smoke_run, TAG, "seekers", 2) + lineage(smoke_run, TAG, "runners", 1)
    held = staged(TAG, entrants, {(0, 2): [4, 0], (1, 2): [3, 1]})
    assert held.standings[0].low > held.standings[1].high
    assert "g1 (seekers) does worse than the earlier g0 (seekers) on 20" in held.findings()[0]


def test_a_cycle_and_a_setback_are_named_but_not_from_a_few_games(smoke_run):
    entrants = lineage(smoke_run, QUIDDITCH, "players", 3)
    scores = {(1, 0): [10, 0], (2, 1): [10, 0], (0, 2): [10, 0]}
    assert staged(QUIDDITCH, entrants, scores).findings() == [
        "A cycle: g0 beats g2, which beats g1, which beats g0.",
        "g2 loses to the earlier g0, 0 to 20.",
    ]
    (finding,) = staged(QUIDDITCH, entrants, scores, games=4).findings()
    assert finding.startswith("Too few games")


def test_a_game_of_three_scoring_seats_counts_for_each_pair():
    game = dataclasses.replace(QUIDDITCH, seats=(Seat(QUIDDITCH.sides["players"], True),) * 3)
    held = staged(game, lineage(None, QUIDDITCH, "players", 3), {(0, 1, 2): [5, 5, 9]})
    assert (held.record(0, 1), held.record(2, 0)) == ((0, 20, 0), (20, 0, 0))


def test_the_command_prints_standings_or_json(evopitch):
    line = "tournament Quidditch idle kiddie kiddie --games 2 --seconds 20 --workers 1"
    status, out, _ = evopitch(line)
    document = json.loads(evopitch(f"{line} --json")[1])
    assert [s["name"] for s in document["standings"]] == ["idle", "kiddie", "kiddie (2)"]
    assert document["wins"][1][0] == 2 and len(document["games"]) == 6
    last = out.split("\n\n")[1].splitlines()[-1].split()
    assert status == 0 and last[1:3] == ["idle", f"{document['standings'][0]['rating']:.0f}"]


def test_runs_whose_rules_differ_meet_only_once_the_user_chooses(evopitch, smoke_run, tmp_path):
    config = shutil.copytree(smoke_run.path, tmp_path / "other") / "config.toml"
    config.write_text(config.read_text().replace("noise = 0.05", "noise = 0.2"))
    line = f"tournament kiddie {smoke_run.path} other --games 1 --seconds 1 --workers 1"
    status, _, err = evopitch(line)
    assert status == 2 and "radar.noise" in err
    assert evopitch(f"{line} --set radar.noise=0")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("idle idle", "name the game first"),
        ("kiddie", "needs 2 or more teams of players"),
        ("pursuer", "teams of runners, and has 0"),
        ("kiddie pursuer", "pursuer: plays tag"),
        ("tag kiddie", "kiddie: plays quidditch, not tag"),
        ("kidie idle", "did you mean kiddie"),
        ("kiddie idle --neutral kiddie", "no free seat"),
        ("kiddie idle --every 2", "no run folder"),
        ("kiddie idle --games 0", "games must be"),
        ("kiddie idle idle --games 100000", "300,000 games"),
        ("RUN " * 22 + "--every 1", "number of teams"),
        ("RUN --every 0", "every must be"),
        ("RUN@9 kiddie", "has no generation 9"),
        (".", "not a run"),
    ],
)
def test_bad_input_is_refused_with_its_cause(evopitch, smoke_run, line, cause):
    status, out, err = evopitch(f"tournament {line.replace('RUN', str(smoke_run.path))}")
    assert (status, out) == (2, "") and cause in err
