"""Inputs at the edges of each format, with the value or the message that they must give."""

import contextlib
import io
import json
import sqlite3
import zipfile
from pathlib import Path

import pytest

import sandbox
import worlds
from sandbox import InputError
from sandbox.errors import unknown
from sandbox.evolution.checkpoint import Damaged
from sandbox.evolution.log import read_log, rewind
from sandbox.game import Agent
from sandbox.live.protocol import FROM_SERVER, decoded
from sandbox.live.remote_bot import Mind
from tests.parsers import samples
from tests.parsers.targets import TARGETS, furnish


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(name, data):
        path = Path(TARGETS[name].file)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return TARGETS[name].read(path)

    monkeypatch.chdir(furnish(tmp_path))
    return read


def changed(data, place, value):
    """JSON with that value at that dotted place; None removes what is there."""
    *steps, last = (int(step) if step.isdecimal() else step for step in place.split("."))
    inner = document = json.loads(data)
    for step in steps:
        inner = inner[step]
    inner[last] = value
    if value is None:
        del inner[last]
    return json.dumps(document)


@pytest.mark.parametrize("name", ["team", "arena-settings", "templates", "cluster"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[a]\nb = [0x" + "f" * 5000 + "]", r"a\.b is too large a number"),
        ("\n" + "a." * 30_000 + "a = 1", r"a key has too many parts \(at line 2\)"),
        ("a = {" + '"b" . ' * 30_000 + "b = 1}", "a key has too many parts"),
        ("# Pasted.\r\nformat =\xa01\r\n", r"line 2, column 9\), near 'format =\\xa01'$"),
        ('format = "1"', "format.*, not '1'$"),
    ],
    ids=["huge number", "endless key", "endless inline key", "no-break space", "quoted format"],
)
def test_every_toml_file_is_refused_alike(read, name, text, cause):
    with pytest.raises((InputError, worlds.WorldError), match=cause):
        read(name, text)


def test_a_json_error_shows_the_text_at_fault(read):
    with pytest.raises(worlds.WorldError, match=r"line 2 column 1 .*, near '// mine'$"):
        read("level", "{\n// mine\n}")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("arena-settings", "world.rooms = 2.5", r"^settings\.toml: world\.rooms = 2\.5: should"),
        ("arena-settings", r'world.trails = "a\u0000"', "world.trails = .*plain UTF-8 text"),
        ("set", b"founders=caf\xe9", "^--set: founders = .*plain UTF-8 text"),
        ("set", "islands.migrants=" + "9" * 30, "^--set: islands.migrants = .*100000"),
    ],
)
def test_a_setting_that_could_not_be_used_or_saved_names_its_source(read, name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(name, data)


def test_a_saved_match_names_the_team_that_is_in_the_wrong_seat(read):
    with pytest.raises(InputError, match=r"match\.seats: seat1-0\.toml is not a team of seekers"):
        read("match", samples.matches()[0].replace(b"seat0-0", b"seat1-0"))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffgeneration,ticks\r\n0,5\r\n1,\r\n",
        "generation , ticks\n0, 5\n  \n1, \n",
        "generation,ticks,ticks\n0,5\n1\n",
        "generation,ticks,,\n0.00,5,,\n1.00,,,\n,,,\n",
    ],
)
def test_a_log_reads_the_same_as_people_and_spreadsheets_save_it(tmp_path, text):
    (path := tmp_path / "generations.csv").write_bytes(text.encode())
    assert repr(read_log(path)) == repr([{"generation": 0, "ticks": 5}, {"generation": 1}])
    rewind(path, 2)
    assert path.read_text() == "generation,ticks\n0,5\n1,\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("generation;ticks\n0;5\n", "with commas between"),
        ("generation,ticks\n0,#REF!\n", "ticks is '#REF!', not a number"),
        ("generation,ticks\n0.5,5\n", "generation must be a whole number"),
        ("generation,ticks\n0,5,6\n", "'6' has no column"),
        ("generation,ticks,ticks\n0,5,6\n", "'6' has no column"),
    ],
)
def test_a_log_that_cannot_be_trusted_says_why(read, text, cause):
    with pytest.raises(InputError, match=f"generations.csv: line 2 .*{cause}"):
        read("run-log", text)


@pytest.mark.parametrize(
    ("name", "place", "value", "cause"),
    [
        ("checkpoint", "format", None, "gives no format"),
        ("checkpoint", "generation", 10**400, "generation: should be less"),
        ("checkpoint", "fitness.balls.0", "x", r"fitness\.balls\[0\]: should be a valid number"),
        ("checkpoint", "hall.balls", None, "hall of fame has no balls"),
        ("checkpoint", "hall.balls", [], r"hall\.balls: should have at least 1"),
        ("checkpoint", "classes.balls.snitch", None, "classes are not those of balls"),
        ("checkpoint", "classes.balls.snitch.1", [], "as many scores for each team of balls"),
        ("checkpoint", "objectives.players.2", None, "as many scores for each team of players"),
        ("checkpoint", "teams.balls.1.snitch", None, "team 1 of balls: snitch is missing"),
        ("checkpoint", "teams.balls.1.snich", "( )", "team 1 of balls: unknown member 'snich'"),
        ("checkpoint", "teams.balls.1.snitch:fly", "( )", "unknown action 'fly'"),
        ("founders", "teams", [], "teams: should be a table"),
        ("founders", "teams.balls", [{}] * 4, "do not fit a population of 3"),
    ],
    ids=lambda value: f"{value!s:.25}",
)
def test_a_checkpoint_that_could_not_be_bred_from_is_damaged(read, name, place, value, cause):
    with pytest.raises(Damaged, match=cause):
        read(name, changed(TARGETS[name].samples()[0], place, value))


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("action_width", 10**9, "action_width: should be less"),
        ("scene.figures.0.model", "ghost", "missing model, 'ghost'"),
        ("scene.figures.0.name", "\ud800", "damaged"),
    ],
    ids=["width", "model", "half a character"],
)
def test_a_replays_header_holds_only_what_can_be_shown(read, place, value, cause):
    with pytest.raises(InputError, match=cause):
        read("replay-header", changed(samples.replay_members()["replay.json"], place, value))


def test_a_replay_is_unpacked_only_by_a_method_that_keeps_to_a_size(read):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("replay.json", "{}")
    with pytest.raises(InputError, match="another way than by deflate"):
        read("replay", packed.getvalue())


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("tick", 10**400),
        ("reward", float("nan")),
        ("senses.health", "full"),
        ("senses.trail", [1, 2]),
        ("view.figures.0.0", 2**64),
        ("view.rewards.0", float("inf")),
    ],
    ids=lambda value: f"{value!s:.20}",
)
def test_a_client_takes_only_numbers_that_it_can_work_with(place, value):
    tick = {"type": "tick", "tick": 0, "score": [], "events": []}
    tick["senses"] = {"health": 1.5, "trail": [0, 1.0, None], "clear-shot": True}
    tick["view"] = {"figures": [[0] * 6], "rewards": [0]}
    assert decoded(FROM_SERVER, json.dumps(tick)).senses == tick["senses"]
    with pytest.raises(InputError, match=place):
        decoded(FROM_SERVER, changed(json.dumps(tick), place, value))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("UPDATE verdicts SET said_human = 'yes'", "row 1: said_human must be 0 or 1"),
        ("UPDATE bots SET called_bot = NULL", "hunter 1 must have rules and two counts"),
        ("DROP TABLE bots", "must have the tables verdicts and bots"),
    ],
)
def test_verdicts_that_were_edited_into_nonsense_are_refused(read, edit, cause):
    (path := Path("edited.db")).write_bytes(samples.verdicts()[0])
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(edit)
    with pytest.raises(InputError, match=cause):
        read("verdicts", path.read_bytes())


def test_a_level_name_too_long_for_any_file_is_refused():
    with pytest.raises(InputError, match="not a level file"):
        sandbox.play("tag", settings={"world.levels": "x" * 5000})


def test_a_vector_from_a_server_for_a_sense_that_is_a_number_is_refused():
    brain = sandbox.PythonBrain(lambda senses: {}, senses=["stamina"])
    mind = Mind(sandbox.find_game("tag"), brain, Agent(0, "seeker"), seed=0)
    with pytest.raises(InputError, match="a vector for stamina, a float"):
        mind.act(0, {"stamina": [1, 2, 3]})


def test_a_long_list_of_choices_is_cut_short():
    message = str(unknown("input", "?", [f"sense-{n}" for n in range(1000)]))
    assert len(message) < 900 and message.endswith("[...]")


@pytest.mark.parametrize("cell", ["nan", "-inf", "9" * 400])
def test_a_cell_of_a_log_that_is_not_finite_is_empty(tmp_path, cell):
    (tmp_path / "log.csv").write_text(f"generation,ticks,games\n0,{cell},5\n")
    assert read_log(tmp_path / "log.csv") == [{"generation": 0, "games": 5}]
