"""The hall of fame, its trials and its play-offs."""

import collections
import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sandbox
from sandbox.config import HallOfFame
from sandbox.evolution import hall
from sandbox.seeds import seeded_globally
from tests.helpers import QUIDDITCH, TAG, files_in, smoke, team_of

THROW = "chaser1,chaser2,chaser3,chaser4:throw"
HALL = {"hall_of_fame": {"size": 2, "every": 2, "challengers": 2, "opponents": 2}}
EVERYTHING = HALL | {
    "evolution": {
        "classes": True,
        "same_seeds": True,
        "selection": "lexicase",
        "statistics": "saves passes bats",
        "parsimony": 0.3,
        "unison": 0.3,
        "like_with_like": True,
        "memory": True,
        "talk": True,
    },
    "push": {"split": True, "functions": 2, "aligned": True, "steering_share": 0.7},
    "fitness.by_class": True,
    "stamina.seconds": 5,
    "radar.cone": 200,
    "schedule": {"first_seconds": 3, "last_seconds": 3},
}


def history(out, settings, **options):
    generations = []
    smoke(out, settings=settings, callback=generations.append, **options)
    return generations


def test_in_a_trial_every_team_takes_one_seat_against_the_same_line_up():
    with seeded_globally(0):
        first, second = hall.trials(QUIDDITCH, range(3), {"players": [3, 4], "balls": [3]}, 2)
    assert (
        [pairing[0] for pairing in first]
        == [pairing[1] for pairing in second]
        == [(0,), (1,), (2,)]
    )
    assert {p[1:] for p in first} | {p[::2] for p in second} == {((3,), (3,)), ((4,), (3,))}


def test_in_tag_both_sides_have_trials():
    with seeded_globally(0):
        pools = hall.trials(TAG, range(2), {"seekers": [2], "runners": [2]}, 1)
    assert pools == [[((0,), (2,)), ((1,), (2,))], [((2,), (0,)), ((2,), (1,))]]


@given(st.integers(3, 9))
def test_in_a_play_off_each_pair_meets_from_both_ends_with_the_same_seed_and_balls(size):
    pools = hall.play_off(QUIDDITCH, {"players": range(size), "balls": range(size)})
    games = [pairing for pool in pools for pairing in pool]
    assert len({game[:2] for game in games}) == len(games) == size * (size - 1)
    for pool in pools:
        assert {(b, a, balls) for a, b, balls in pool} == set(pool)
        assert len({balls for *_, balls in pool}) == 1


@given(st.integers(2, 9))
def test_in_a_play_off_of_two_sides_everyone_plays_every_level_once(size):
    pools = hall.play_off(TAG, {"seekers": range(size), "runners": range(size)})
    assert len({pairing for pool in pools for pairing in pool}) == size * size
    assert all(len({p[seat] for p in pool}) == size for pool in pools for seat in (0, 1))


@given(st.integers(2, 7), st.integers(2, 7), st.sampled_from([QUIDDITCH, TAG]))
def test_every_entrant_plays_however_unequal_the_sides(one, other, game):
    entrants = dict(zip(game.sides, (range(one), range(other)), strict=True))
    played = collections.defaultdict(set)
    for pool in hall.play_off(game, entrants):
        for pairing in pool:
            for seat, (team,) in zip(game.seats, pairing, strict=True):
                played[seat.side.name].add(team)
    assert played == {side: set(teams) for side, teams in entrants.items()}


def test_the_champion_holds_its_title_between_play_offs(tmp_path):
    _, second, third = generations = history(tmp_path, HALL)
    assert second.hall == third.hall and len(second.hall["players"]) == 2
    assert [len(g.hall_results) for g in generations] == [4, 16 + 12, 16]
    assert sandbox.RunFolder(tmp_path).champion("players", 2) == second.hall["players"][0]
    assert all(len(generation.outcomes) == 24 for generation in generations)
    assert [row["games"] for row in sandbox.RunFolder(tmp_path).log()] == [28, 52, 40]


def test_play_offs_come_early_and_end_a_run_of_round_length():
    settings = HallOfFame(size=1, every=10)
    assert [*filter(settings.has_play_off, range(30))] == [0, 1, 3, 7, 9, 19, 29]


def test_teams_that_are_compared_in_a_trial_have_the_same_seed(tmp_path):
    seeds = [result.seed for result in history(tmp_path, HALL)[2].hall_results]
    assert seeds == [seeds[0]] * 8 + [seeds[8]] * 8 and seeds[0] != seeds[8]


def test_with_same_seeds_every_pool_plays_the_same_ones(tmp_path):
    first, second = history(tmp_path, {"evolution.same_seeds": True}, generations=2)
    seeds = [result.seed for _, result in first.outcomes]
    assert seeds == seeds[:3] * 8 and len({*seeds, second.outcomes[0].result.seed}) == 4


def test_a_play_off_dethrones_a_champion_that_once_won_by_far(tmp_path):
    """Generation 0 has one Chaser among idlers; then every team is the tactician."""
    lone = team_of("players", chaser1="( CODE.DO CODE.DO )")
    strong = sandbox.load_team("quidditch", "players", "tactician")

    def overtaken(toolbox):
        toolbox.register("mutate", lambda team: strong if team.side == "players" else team)

    only_mutation = {"crossover": 0, "trading": 0, "reproduction": 0, "elites": 0}
    settings = HALL | {"evolution": only_mutation, "schedule.first_seconds": 30}
    founders = [lone, *["idle"] * 7, *["wild"]]
    first, second, _ = history(tmp_path, settings, start_from=founders, algorithm=overtaken)
    assert first.champion("players").genomes == lone.genomes
    assert [team.genomes for team in second.hall["players"]] == [strong.genomes, lone.genomes]


def test_with_every_ingredient_a_resumed_run_on_two_workers_equals_one_never_stopped(tmp_path):
    whole = smoke(tmp_path / "whole", settings=EVERYTHING, generations=5)
    part = smoke(tmp_path / "part", settings=EVERYTHING, generations=2)
    sandbox.resume(part, generations=5, workers=2)
    assert files_in(part.path) == files_in(whole.path)
    assert {THROW, "$a", "$b"} < set(whole.champion("players").genomes)


@pytest.mark.parametrize("brain", ["push", "neat"])
def test_tag_has_them_too(tmp_path, brain):
    settings = {k: v for k, v in EVERYTHING.items() if "." not in k} | {"brain": brain}
    settings["evolution"] = settings["evolution"] | {"statistics": "catches"}
    run = sandbox.evolve("tag", preset="smoke", settings=settings, out=tmp_path, workers=1)
    latest = run.latest_generation()
    assert len(latest.hall["runners"]) == 2 and len(latest.objectives["seekers"][0]) == 3


def test_founders_with_other_parts_than_the_runs_keep_theirs_and_gain_blank_ones(tmp_path):
    tactician = sandbox.load_team("quidditch", "players", "tactician")
    first, *_, last = history(tmp_path, EVERYTHING, start_from=["kiddie", tactician])
    kiddie, padded = first.teams["players"][:2]
    assert kiddie.written_genomes()[THROW] == "( )"
    assert (
        dataclasses.replace(padded, genomes={n: padded.genomes[n] for n in tactician.genomes})
        == tactician
    )
    assert last.teams == sandbox.RunFolder(tmp_path).latest_generation().teams
