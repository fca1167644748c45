import pytest
from deap import tools
from hypothesis import given
from hypothesis import strategies as st

from sandbox.brains.push import vocabulary
from sandbox.config import configure, user_layers
from sandbox.evolution.breeding import Individual, breed
from sandbox.evolution.selection import lexicase
from sandbox.evolution.toolbox import make_toolbox
from sandbox.evolution.variation import blank_team
from sandbox.seeds import seeded_globally
from tests.helpers import QUIDDITCH, team_of

PLAYERS = QUIDDITCH.sides["players"]
OPERATORS = ("crossover", "mutation", "trading", "reproduction")


def toolbox_and_config(**settings):
    config = configure(QUIDDITCH, user_layers(QUIDDITCH, None, settings))
    return make_toolbox(QUIDDITCH, config), config


def bred_from(parents, fitness, toolbox, config, count):
    judged = [Individual.judged(i, team, (fitness[i],)) for i, team in enumerate(parents)]
    blank = blank_team(QUIDDITCH, "players", config)
    return [
        team for team, _ in breed(toolbox, judged, config.evolution, count, blank, PLAYERS.members)
    ]


def random_teams(toolbox, count):
    return [toolbox.team("players") for _ in range(count)]


def children(operator, **settings):
    """Bred from 30 teams whose programs say whose they are; the last team is the fittest."""
    weights = {name: int(name == operator) for name in OPERATORS}
    toolbox, config = toolbox_and_config(evolution=weights | {"elites": 0} | settings)
    parents = [
        team_of("players", **{m: f"( ${r} {n} )" for m, r in PLAYERS.members.items()})
        for n in range(30)
    ]
    with seeded_globally(0):
        return parents, bred_from(parents, [n - 50.0 for n in range(30)], toolbox, config, 30)


def test_reproduction_copies_and_selection_favours_the_fit_even_below_zero():
    parents, bred = children("reproduction")
    assert len(bred) == 30 and sum(map(parents.index, bred)) / 30 > 20


@given(st.lists(st.tuples(*[st.integers(-2, 2) | st.floats(-9, 9)] * 4), min_size=1, max_size=30))
def test_lexicase_chooses_as_deaps_does(fitness):
    judged = [Individual.judged(index, None, values) for index, values in enumerate(fitness)]
    with seeded_globally(0):
        expected = tools.selAutomaticEpsilonLexicase(judged, 10)
    with seeded_globally(0):
        assert list(lexicase(judged, 10)) == expected


def test_trading_moves_whole_members_and_keeps_them_in_their_roles():
    parents, bred = children("trading")
    whole = {genome for team in parents for genome in team.genomes.values()}
    for team in bred:
        for member, genome in team.genomes.items():
            assert genome in whole and f"${PLAYERS.members[member]}" in genome.tokens
    assert sum(team not in parents for team in bred) > 20


def test_crossover_takes_code_only_from_the_same_role():
    parents, bred = children("crossover")
    for team in bred:
        for member, genome in team.genomes.items():
            assert {t for t in genome.tokens if t[0] == "$"} <= {f"${PLAYERS.members[member]}"}
    assert sum(team not in parents for team in bred) > 20


def test_mutation_brings_new_code_and_elites_go_on_unchanged():
    parents, bred = children("mutation", elites=2)
    assert bred[:2] == [parents[29], parents[28]]
    assert any("." in genome.text for team in bred for genome in team.genomes.values())


@pytest.mark.parametrize(
    ("member", "word", "drawn"),
    [
        ("chaser1", "throw", True),
        ("seeker", "throw", False),
        ("chaser1", "EXEC.S", True),
        ("chaser1", "EXEC.Y ", False),
        ("chaser1", "NAME.DUP", False),
        ("chaser1", "$", False),
    ],
)
def test_random_code_keeps_to_the_role_and_leaves_out_what_is_excluded(member, word, drawn):
    toolbox, _ = toolbox_and_config(push={"exclude": ["name", "EXEC.Y"]})
    with seeded_globally(0):
        code = " ".join(team.genomes[member].text for team in random_teams(toolbox, 300))
    assert (word in code) == drawn


@pytest.mark.parametrize("brain", ["push", "neat"])
@pytest.mark.parametrize(("survivors", "count"), [(1, 20), (4, 20), (4, 1), (4, 0)])
def test_any_number_of_children_is_bred_from_a_few_equal_survivors(brain, survivors, count):
    toolbox, config = toolbox_and_config(brain=brain, evolution={"elites": 2})
    with seeded_globally(0):
        parents = random_teams(toolbox, survivors)
        bred = bred_from(parents, [0.0] * survivors, toolbox, config, count)
    assert len(bred) == count and any(team not in parents for team in bred) == (count > 2)


def test_a_favoured_instruction_is_drawn_though_its_type_is_left_out():
    toolbox, _ = toolbox_and_config(push={"exclude": ["EXEC", "Throw"], "favour": ["exec.if"]})
    with seeded_globally(0):
        words = {t for team in random_teams(toolbox, 100) for t in team.genomes["chaser1"].tokens}
    assert {word for word in words if word.startswith(("EXEC", "throw"))} == {"EXEC.IF"}


def test_a_misspelt_instruction_to_leave_out_is_refused():
    with pytest.raises(ValueError, match=r"push\.exclude: .* did you mean EXEC\.Y"):
        toolbox_and_config(push={"exclude": "name, exec.yy"})


STEERING = {"steering_share": 1, "split": True, "functions": 1, "points": 60}
STEERED, _ = toolbox_and_config(push=STEERING, evolution={"member_rate": 1, "memory": True})


@given(st.integers(0, 2**32))
def test_steering_gives_programs_within_the_limit_that_keep_to_their_own_actions(seed):
    with seeded_globally(seed):
        team = STEERED.team("players")
        for _ in range(15):
            team = STEERED.mutate(team)
    for name, program in team.genomes.items():
        assert vocabulary(QUIDDITCH).parse(program.text) == program and program.points <= 60
        assert ":" in name or "throw" not in program.tokens


@pytest.mark.parametrize("word", ["move", "move-as-fast-as-possible", "own-goal"])
def test_steering_leaves_out_the_senses_and_actions_that_are_excluded(word):
    toolbox, _ = toolbox_and_config(push={"steering_share": 1, "exclude": word})
    with seeded_globally(0):
        teams = [toolbox.mutate(team) for team in random_teams(toolbox, 30)]
    words = {token for team in teams for p in team.genomes.values() for token in p.tokens}
    assert {"move", "move-as-fast-as-possible", "own-goal"} - words == {word}


def test_steering_first_gives_a_program_its_action():
    toolbox, config = toolbox_and_config(push=STEERING, evolution={"member_rate": 1})
    with seeded_globally(0):
        texts = toolbox.mutate(blank_team(QUIDDITCH, "players", config)).written_genomes()
    assert "move" in texts["seeker"] and texts["chaser1,chaser2,chaser3,chaser4:throw"].endswith(
        " throw )"
    )


def test_a_mutation_in_unison_makes_one_change_to_a_whole_role():
    toolbox, _ = toolbox_and_config(push={"steering_share": 1}, evolution={"unison": 1})
    parent = team_of("players", "( quaffle move )")
    with seeded_globally(0):
        children = [toolbox.mutate(parent).genomes for _ in range(20)]
    assert all(len({child[f"chaser{n}"] for n in (1, 2, 3, 4)}) == 1 for child in children)
    assert len({child["chaser1"] for child in children}) > 5


def test_like_with_like_crosses_every_member_with_its_namesake():
    toolbox, _ = toolbox_and_config(evolution={"like_with_like": True})
    other = team_of("players", **{member: f"${member}" for member in PLAYERS.members})
    with seeded_globally(0):
        assert toolbox.mate(team_of("players", "1"), other) == other
