from random import Random

import pytest

import sandbox
from sandbox.live.mating import Mating

STATIC = sandbox.load_team("arena", "bots", "static").genomes["bot"]


class Flock:
    """Bots that hear each other a tenth of a second later."""

    def __init__(self, genes, period=None, seed=0):
        self.said, self.stories, self._heard, self.now = [], [], 0, 0.0
        self.bots = [
            Mating(
                STATIC.with_genes([gene] * 6),
                Random(f"{seed} {name}"),
                period,
                lambda line, name=name: self.said.append((str(name), line)),
                lambda _, story: self.stories.append(story),
            )
            for name, gene in enumerate(genes)
        ]

    def live(self, seconds):
        for _ in range(round(seconds * 10)):
            lines, self._heard = self.said[self._heard :], len(self.said)
            self.now += 0.1
            for own, bot in enumerate(self.bots):
                for name, line in lines:
                    if name != str(own):
                        bot.hear(name, line, self.now)
                bot.pass_time(self.now)


def test_each_bot_spins_its_own_roulette_by_the_frags_announced():
    from_each = {1000: 0, 2000: 0, 3000: 0}
    for seed in range(200):
        flock = Flock([1000, 2000, 3000], seed=seed)
        for bot, frags in zip(flock.bots, (-2, 1, 3), strict=True):
            bot.frags = frags
        flock.said.append(("Ann", "MATESEASON"))
        flock.live(3)
        for gene in set(flock.bots[0].network.genes) & {2000, 3000}:
            from_each[gene] += 1
        from_each[1000] += 1000 in flock.bots[1].network.genes + flock.bots[2].network.genes
    assert list(from_each.values()) == pytest.approx([0, 50, 150], abs=15)
    assert [bot.frags for bot in flock.bots] == [0, 0, 0]


def test_a_lone_bot_on_a_timer_clones_itself():
    flock = Flock([500], period=5)
    flock.live(15)
    assert [line.split()[0] for _, line in flock.said] == ["mateSeason", "frags", "dna"] * 2
    assert "mated with itself" in flock.stories[0]
    assert flock.bots[0].network.genes.count(500) >= 5


def test_timers_that_ring_together_make_one_season():
    flock = Flock([1, 2, 3], period=5)
    flock.live(8)
    assert [bot.generation for bot in flock.bots] == [1, 1, 1]


def test_chat_that_is_not_the_protocol_changes_no_genes():
    flock = Flock([500])
    lines = ["mateSeason", "frags 999", "dna 1 2 3", "dna 0 0 0 0 0 0", "dna 1 1 1 1 1 x", "frags"]
    flock.said += [
        ("Ann", line) for line in [*lines, "dna " + "9" * 290, "frags --1", "dna \u00b2"]
    ]
    flock.live(3)
    assert "among 1 bots" in flock.stories[0]
