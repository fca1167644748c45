"""The evolved teams that come with each game."""

import statistics

import pytest

import sandbox
from sandbox.viewer.sources import replays_of


def test_quidditchs_champion_defends_and_beats_kiddie():
    results = sandbox.play("quidditch", "champion", "kiddie", games=10, seconds=60, workers=1)
    ours, theirs = (statistics.fmean(r.stats["goals"][seat] for r in results) for seat in (0, 1))
    assert ours > 2 * theirs


def test_tags_champions_catch_most_evaders_and_outlast_idlers():
    def mean(stat, seat, *teams):
        results = sandbox.play("tag", *teams, games=20, workers=1)
        return statistics.fmean(result.stats[stat][seat] for result in results)

    assert mean("catches", 0, "champion", "evader") > 3
    assert mean("free_ticks", 1, "pursuer", "champion") > mean("free_ticks", 1, "pursuer", "idle")


@pytest.mark.parametrize(
    ("subjects", "names"),
    [
        (["quidditch"], ["champion"] * 3),
        (["tag"], ["champion"] * 2),
        (["quidditch", "tactician"], ["tactician", "kiddie", "wild"]),
    ],
)
def test_a_game_alone_is_shown_with_its_champions(subjects, names):
    replay = next(replays_of(subjects, {"seconds": 1}))
    assert [entry.name for entry in replay.programme.entries] == names
