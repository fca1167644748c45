"""Real sockets, on loopback."""

import contextlib
import json
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import sandbox
from sandbox import InputError
from sandbox.live import server as server_module
from sandbox.live.mating import STEP_SECONDS, Mating
from tests.helpers import PATIENCE_SECONDS, stopped_clock

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "remote_bot.py"
TOKEN = "0123456789abcdef"


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def server(stack):
    return stack.enter_context(sandbox.serve("tag", "idle", "idle", port=0, seconds=600))


@pytest.fixture
def client(stack, server):
    def join(**wishes):
        line = stack.enter_context(connect(server.url, proxy=None, max_queue=None, close_timeout=1))
        assert json.loads(line.recv())["type"] == "hello"
        line.send(json.dumps({"type": "join", "protocol": 1, **wishes}))
        return line

    return join


def until(line, kind):
    while (message := json.loads(line.recv(PATIENCE_SECONDS)))["type"] != kind:
        pass
    return message


def reason_for_closing(line):
    with pytest.raises(ConnectionClosed) as closed:
        until(line, "never")
    return closed.value.rcvd and (closed.value.rcvd.code, closed.value.rcvd.reason)


def serving(stack, *words):
    command = [sys.executable, "-m", "tests.sandbox.live.patient", "serve", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = stack.enter_context(subprocess.Popen([*command, "--port", "0"], cwd=ROOT, **pipes))
    stack.callback(process.kill)
    return process, next(line for line in process.stderr if "Listening" in line).split()[-1]


def test_the_example_and_a_team_join_the_command_and_the_match_is_recorded(
    stack, tmp_path, evopitch
):
    options = ["--wait", 2, "--seconds", 2, "--json", "--record", tmp_path / "live.replay"]
    process, url = serving(stack, "arena", *options)
    example = subprocess.Popen([sys.executable, EXAMPLE, url], stdout=subprocess.PIPE, text=True)
    status, output, _ = evopitch(f"join {url} --team hunter")
    line = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])
    assert (status, process.returncode, example.wait(PATIENCE_SECONDS)) == (0, 0, 0)
    assert (sorted(line["joined"]), line["ticks"]) == (["example", "hunter"], 40)
    assert output.startswith("{} - {}".format(*line["score"]))
    replay = sandbox.read_replay(tmp_path / "live.replay")
    live = [n for n, text in enumerate(replay.programme.programs) if "Played live by" in text]
    assert live == [0, 5]
    assert replay.actions[:, live].any(axis=(0, 2)).all()
    assert "sandbox" not in EXAMPLE.read_text()


def test_ctrl_c_reports_and_records_the_match_as_it_stands(stack, tmp_path):
    process, url = serving(stack, "tag", "--json", "--record", tmp_path)
    with connect(url, proxy=None, max_queue=None) as spectator:
        spectator.send(json.dumps({"type": "join", "protocol": 1, "spectate": True}))
        while not until(spectator, "tick")["tick"]:
            pass
    process.send_signal(signal.SIGINT)
    ticks = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])["ticks"]
    assert process.returncode == 130
    assert 0 < ticks == sandbox.read_replay(tmp_path / "0.replay").programme.ticks


def test_a_failure_keeps_the_recording_and_is_told_to_clients_and_to_the_caller(tmp_path):
    def faulty(senses):
        return {} if senses["seconds-left"] > 4.5 or senses["seconds-left"] < 1 else {"fly": 1}

    server = sandbox.serve("tag", faulty, port=0, wait=1, seconds=5, record=tmp_path / "x.replay")
    (tmp_path / "x.replay").write_text("mine")
    with pytest.raises(InputError, match="the server failed"):
        sandbox.join(server.url, "evader")
    with pytest.raises(InputError, match="unknown action 'fly'"):
        server.close()
    assert sandbox.read_replay(tmp_path / "x-2.replay").programme.ticks == 10


def test_a_bot_stays_for_match_after_match_on_the_side_that_its_team_plays(monkeypatch):
    monkeypatch.setattr(server_module, "INTERVAL_SECONDS", 0.1)
    news = []
    with sandbox.serve("tag", port=0, seconds=0.5, games=2, wait=1) as server:
        assert len(sandbox.join(server.url, "evader", news=news.append)) == 2
        assert [(o.result.seed, o.joined) for o in server] == [(0, ["evader"]), (1, ["evader"])]
    assert news == ["Playing runner, as evader."] * 2


def test_chat_reaches_everyone_as_the_text_that_it_is(client, monkeypatch):
    # A stall would renew the allowance of lines.
    stopped_clock(monkeypatch, "sandbox.live.door", time.monotonic())
    line = "<b>[red]{agent}[/red] $(x) \u00e9"
    speaker, listener = client(name="[bold]Ann"), client(spectate=True)
    until(listener, "tick")
    speaker.send(json.dumps({"type": "say", "text": line}))
    assert until(listener, "chat") == {"type": "chat", "name": "[bold]Ann", "text": line}
    for _ in range(12):
        speaker.send(json.dumps({"type": "say", "text": "again"}))
    assert "chat is limited" in until(speaker, "error")["reason"]


def test_a_malformed_message_gets_an_error_and_play_goes_on(client):
    line = client()
    for text in [
        *("", "{", "[]", "[" * 4000, b"\xff", '{"type": "dance"}', '{"type": "act"}'),
        '{"type": "act", "actions": {"move": [NaN, 0, 0]}}',
        '{"type": "act", "actions": {"fly": true}}',
        '{"type": "say", "text": "\\u001b[2J"}',
        '{"type": "say", "text": "\\ud800"}',
        '{"type": "join", "protocol": 1}',
    ]:
        line.send(text)
        assert until(line, "error")["reason"]
    assert until(line, "tick")["senses"]["stamina"] == 1


@pytest.mark.parametrize(
    ("wishes", "complaint"),
    [
        ({"protocol": 2}, "speaks protocol 1"),
        ({"name": "a\nb"}, "printable"),
        ({"name": "a\u202eb"}, "printable"),
        ({"name": "x" * 33}, "at most 32"),
        ({"senses": ["\u00e9" * 200]}, "unknown sense"),
        ({"sense": []}, "Extra inputs"),
    ],
)
def test_a_bad_join_is_refused_with_the_cause(client, wishes, complaint):
    code, reason = reason_for_closing(client(**wishes))
    assert code == 1008
    assert complaint in reason


def test_clients_that_flood_are_dropped_and_others_play_on(client):
    calm, big, chatty, pinging = (client() for _ in range(4))
    big.send("x" * 9000)
    with contextlib.suppress(ConnectionClosed):
        for _ in range(1000):
            chatty.send('{"type":"act","actions":{}}')
    with contextlib.suppress(ConnectionClosed):
        for number in range(100_000):
            pinging.ping(str(number).zfill(120))
    assert reason_for_closing(big)[0] == 1009
    assert reason_for_closing(chatty) == (1008, "it sent over 60 messages a second")
    assert reason_for_closing(pinging) is None
    ticks = [until(calm, "tick")["tick"] for _ in range(30)]
    assert ticks == sorted(set(ticks))


def test_connections_that_say_nothing_or_nonsense_hold_nobody_up(stack, server, client):
    address = "127.0.0.1", int(server.url.rpartition(":")[2])
    for words in (b"", b"GET / HTTP/1.1\r\n", b"\x00\xff" * 500, b"GET / HTTP/1.1\r\n\r\n"):
        stack.enter_context(socket.create_connection(address)).sendall(words)
    stack.enter_context(connect(server.url, proxy=None))
    assert until(client(), "place")["agent"] == 0
    server.close()
    assert [outcome.joined for outcome in server] in ([], [["guest"]])


def status_of(url, **options):
    try:
        with connect(url, proxy=None, **options):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


def test_it_listens_on_loopback_and_refuses_pages_of_other_origins():
    with sandbox.serve("tag", port=0, origins=["https://Mine.example/"]) as server:
        assert server.url.startswith("ws://127.0.0.1:")
        own = server.url.replace("ws", "http")
        origins = [None, own, "https://mine.example", "https://other.example", "null", own + "0"]
        assert [status_of(server.url, origin=o) for o in origins] == [101] * 3 + [403] * 3


def test_a_token_is_checked():
    with sandbox.serve("tag", port=0, token=TOKEN) as server:
        ends = ["", "?token=", "?token=%C3%A9", f"?token={TOKEN}x", f"?token={TOKEN}"]
        assert [status_of(f"{server.url}/{end}") for end in ends] == [401] * 4 + [101]
        assert status_of(server.url, additional_headers={"Authorization": f"Bearer {TOKEN}"}) == 101
        with pytest.raises(InputError, match="refused: it needs the right token"):
            sandbox.join(server.url, "evader")


def test_it_takes_so_many_clients_and_no_more(stack, server):
    for _ in range(64):
        stack.enter_context(connect(server.url, proxy=None))
    assert status_of(server.url) == 503


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("serve tag --host 0.0.0.0", "needs a token"),
        ("serve tag --host ''", "needs a token"),
        ("serve tag --token short", "at least 12"),
        ("serve tag --wait 9", "from 0 to 8"),
        ("serve tag --turing", "no Turing test"),
        ("serve arena --verdicts v.db", "add --turing"),
        ("serve tag --port {port}", "Address already in use"),
        ("serve tag --seconds 1 --record old.replay", "exists"),
        ("join {url} --team kiddie", "unknown team"),
        ("join {url} --team evader --as seekers", "its seat takes seekers"),
        ("join {url} --team evader --as runer", "did you mean runner"),
        ("join {url} --team evader --evolve", "one behaviour network"),
        ("join {url} --team evader --name ''", "at least 1"),
        ("join 127.0.0.1:{port} --team evader", "such as ws://"),
        ("verdicts", "no such file"),
        ("verdicts old.replay", "not a database"),
    ],
)
def test_bad_commands_are_explained(evopitch, server, line, complaint):
    Path("old.replay").write_text("mine, and long enough to be taken for a header" * 9)
    status, _, errors = evopitch(line.format(url=server.url, port=server.url.rpartition(":")[2]))
    assert status == 2
    assert complaint in errors


def test_bots_mate_over_chat_when_a_player_calls_the_season(tmp_path, monkeypatch):
    news, heard, clock = (
        [],
        [],
        stopped_clock(monkeypatch, "sandbox.live.remote_bot", time.monotonic()),
    )

    def hear(mating, *line, usual=Mating.hear):
        usual(mating, *line)
        heard.append(line)

    def bot(seed):
        out = tmp_path / f"{seed}.toml"
        return sandbox.join(server.url, "static", evolve=True, seed=seed, out=out, news=news.append)

    monkeypatch.setattr(Mating, "hear", hear)
    with ThreadPoolExecutor() as pool, sandbox.serve("arena", port=0, wait=4) as server:
        bots = [pool.submit(bot, seed) for seed in range(3)]
        with connect(server.url, proxy=None, max_queue=None) as person:
            person.send(json.dumps({"type": "join", "protocol": 1, "senses": []}))
            until(person, "tick")
            person.send(json.dumps({"type": "say", "text": "mateSeason"}))
            said = [until(person, "chat")["text"].split()[0] for _ in range(4)]
            clock.now += STEP_SECONDS
            said += [until(person, "chat")["text"].split()[0] for _ in range(3)]
            while len(heard) < 3 * 5:  # the call, and two lines from each of the others
                until(person, "tick")
            clock.now += STEP_SECONDS
            while sum("Generation 1" in line for line in news) < 3:
                until(person, "tick")
    assert all(each.result() for each in bots)
    assert said == ["mateSeason", *["frags"] * 3, *["dna"] * 3]
    assert all("among 3 bots" in line for line in news if "Generation" in line)
    assert None not in sandbox.load_team("arena", "bots", tmp_path / "0.toml").genomes["bot"].genes
