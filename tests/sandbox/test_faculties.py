"""Memory and talk."""

import dataclasses

import numpy as np
import pytest

import sandbox
from games import tag
from sandbox import PythonBrain
from sandbox.brains import KINDS
from sandbox.brains.push import vocabulary
from sandbox.config import configure, user_layers
from sandbox.env import parallel_env
from sandbox.evolution.toolbox import make_toolbox
from sandbox.seeds import seeded_globally
from sandbox.signals import Kind
from tests.games.quidditch.stage import BEATER, CHASER, CLEAR_SKY, MATE, RIVAL, Stage
from tests.helpers import QUIDDITCH, TAG, team_of

X = np.array([1.0, 0.0, 0.0])
COUNTER = "( recall-float 1.0 FLOAT.+ FLOAT.DUP remember-float VECTOR.FROMFLOAT move )"


def move_of(match, agent):
    slot = match.game.actions.by_name["move"].slot
    return match.actions[agent, slot + 1 : slot + 4].tolist()


def listen(match, agent, sense):
    heard = []
    match.set_brain(agent, PythonBrain(lambda s: heard.append(s[sense]) or {}, senses=[sense]))
    return heard


def with_program(game, side, text):
    idle = sandbox.load_team(game.name, side, "idle")
    return dataclasses.replace(
        idle, genomes=dict.fromkeys(idle.genomes, vocabulary(game).parse(text))
    )


@pytest.mark.parametrize(("game", "side"), [(QUIDDITCH, "players"), (TAG, "seekers")])
def test_memory_lasts_from_tick_to_tick_but_not_from_match_to_match(game, side):
    for _ in range(2):
        with sandbox.new_match(game.name, with_program(game, side, COUNTER)) as match:
            for tick in (1, 2, 3):
                match.step()
                assert move_of(match, 0) == [tick] * 3


def test_a_cell_keeps_its_value_until_it_is_given_another_and_belongs_to_one_agent():
    stage = Stage()
    others = listen(stage.match, MATE, "recall-vector")
    stage.order(CHASER, **{"remember-vector": (1, 2, 3)})
    stage.play(1)
    own = listen(stage.match, CHASER, "recall-vector")
    stage.play(3)
    assert np.array_equal(own, [(1, 2, 3)] * 3) and not np.any(others)


def test_a_word_is_heard_on_the_next_tick_only_by_teammates_in_range():
    stage = Stage(talk={"range": 10})
    for agent, metres in {CHASER: 0, MATE: 9, BEATER: -11, RIVAL: 3}.items():
        stage.put(agent, CLEAR_SKY + metres * X)
    heard = {agent: listen(stage.match, agent, "hear") for agent in (MATE, BEATER, RIVAL)}
    stage.order(CHASER, say=(1, 2, 3))
    stage.play(1)
    own = listen(stage.match, CHASER, "hear")
    stage.play(2)
    assert np.array_equal(heard[MATE], [(0, 0, 0), (1, 2, 3), (0, 0, 0)])
    assert not np.any([*heard[BEATER], *heard[RIVAL], *own])


def test_the_nearest_speaker_is_the_one_heard():
    stage = Stage()
    for agent, metres in {CHASER: 8, MATE: 0, BEATER: -4}.items():
        stage.put(agent, CLEAR_SKY + metres * X)
        stage.order(agent, say=(metres, 0, 0))
    heard = listen(stage.match, MATE, "hear")
    stage.play(2)
    assert heard[-1].tolist() == [-4, 0, 0]


@pytest.mark.parametrize(("reach", "word"), [(1000, [1, 2, 3]), (0.1, [0, 0, 0])])
def test_walkers_talk_even_when_they_crouch(reach, word):
    talkers = with_program(TAG, "seekers", "( 1:2:3 say TRUE crouch )")
    with sandbox.new_match("tag", talkers, "idle", settings={"talk.range": reach}) as match:
        heard = listen(match, 0, "hear")
        for _ in range(20):
            match.step()
    assert heard[-1].tolist() == word


def test_a_network_can_hear():
    idle, read = sandbox.load_team("tag", "seekers", "idle"), KINDS["neat"].read
    links = {"seeker": read(TAG, ["bias -> say.x 1", "hear -> move 1"])}
    team = dataclasses.replace(idle, brain="neat", settings=KINDS["neat"].settings(), genomes=links)
    with sandbox.new_match("tag", team, settings={"talk.range": 1000}) as match:
        match.step()
        assert move_of(match, 0) == [0, 0, 0]
        match.step()
        assert move_of(match, 0)[0] > 0


def test_a_learner_who_observes_hear_may_say():
    assert not any("say" in name for name in parallel_env("quidditch").action_names)
    env = parallel_env("quidditch", None, "idle", senses=["hear"])
    env.reset(seed=0)
    action = [{"say.gate": 1, "say.y": 0.5}.get(name, 0) for name in env.action_names]
    observations, *_ = env.step(dict.fromkeys(env.agents, action))
    assert observations["chaser_0"].tolist() == [0, 0.5, 0]


@pytest.mark.parametrize("brain", ["push", "neat"])
@pytest.mark.parametrize(
    ("setting", "word"),
    [("evolution.memory", "recall-"), ("evolution.talk", "hear"), ("stamina.seconds", "stamina")],
)
def test_breeding_uses_an_extra_only_if_its_setting_is_on(brain, setting, word):
    def bred(settings):
        config = configure(QUIDDITCH, user_layers(QUIDDITCH, None, {"brain": brain} | settings))
        toolbox = make_toolbox(QUIDDITCH, config)
        with seeded_globally(0):
            teams = [toolbox.mutate(toolbox.team("players")) for _ in range(60)]
        return "".join(team.to_toml() for team in teams)

    assert word in bred({setting: "1"}) and word not in bred({})


def test_code_that_a_program_invents_has_no_extras():
    assert {"hear", "say", "stamina"} <= set(vocabulary(QUIDDITCH).instructions)
    assert not {"hear", "say", "stamina"} & set(vocabulary(QUIDDITCH).drawn)


def test_a_game_keeps_a_name_that_it_uses_itself():
    actions = type(QUIDDITCH.actions)()
    actions.declare("say", Kind.BOOLEAN, "Its own.")
    game = dataclasses.replace(QUIDDITCH, actions=actions, instincts=("say",))
    assert list(game.actions.by_name) == ["say"]


@pytest.mark.parametrize("table", [{"senses": tag.SENSES}, {"actions": tag.ACTIONS}])
def test_a_variant_that_replaces_one_table_has_them_all(table):
    variant = dataclasses.replace(TAG, **table)
    assert vocabulary(variant).instructions == vocabulary(TAG).instructions


def test_rules_are_given_only_the_slots_that_their_game_declares():
    match = Stage().match
    assert match.actions.shape[1] == 8 < match.wiring.actions.shape[1]


def test_a_replay_has_the_faculties_that_were_used(tmp_path):
    sandbox.record("quidditch", team_of("players", "( 1:2:3 say )"), seconds=1).save(tmp_path / "a")
    replay = sandbox.read_replay(tmp_path / "a")
    *_, say = controls = replay.programme.controls
    assert [control.name for control in controls] == ["move", "throw", "say"]
    assert replay.actions[-1, 0, say.slot :].tolist() == [1, 1, 2, 3]


def test_simplifying_keeps_what_is_remembered():
    team = team_of("players", chaser1=f"( 1 2 INTEGER.+ {COUNTER} )")
    shorter = sandbox.simplify("quidditch", "players", team, games=1).team.genomes["chaser1"]
    assert "INTEGER" not in shorter.text and "remember-float" in shorter.text
