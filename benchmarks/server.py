"""`serve arena` with 32 clients for ten minutes: ticks on time, and the server's memory."""

import asyncio
import contextlib
import json
import subprocess
import time
from pathlib import Path

import numpy as np
import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedOK

from benchmarks.workloads import EVOPITCH
from sandbox.clock import TICK_SECONDS
from sandbox.live.server import LATE_SECONDS

CLIENTS = 32
VIEWERS = 8  # of them, who also ask for what a window draws
RULES = f"--set teams.bots={CLIENTS // 2} --set world.rooms=16"


def main(scratch: Path, seconds: int = 600) -> None:
    line = f"serve arena {RULES} --wait {CLIENTS} --seconds {seconds} --port 0 --json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([EVOPITCH, *line.split()], **pipes) as server:
        url = next(said for said in server.stderr if "Listening" in said).split()[-1]
        arrivals, samples = asyncio.run(_load(url, psutil.Process(server.pid), seconds))
        result = json.loads(server.communicate()[0])
    ticks, times = np.concatenate(arrivals).T
    delays = times - ticks * TICK_SECONDS
    delays -= delays.min()
    share = np.count_nonzero(delays <= LATE_SECONDS) / (CLIENTS * (result["ticks"] + 1))
    (_, first_cpu), *_, (_, last_cpu) = samples
    print(
        f"{result['ticks']:,} ticks, of which the server sent {result['late_ticks']} late;"
        f" {share:.2%} reached their client on time, 99% within"
        f" {np.quantile(delays, 0.99) * 1000:.1f} ms; {sum(result['stats']['kills']):,} kills\n"
        f"{(last_cpu - first_cpu) / (0.9 * seconds):.0%} of a core;"
        f" MB at each tenth: {', '.join(f'{memory / 1e6:.1f}' for memory, _ in samples)}"
    )


async def _load(url: str, server: psutil.Process, seconds: int):
    async def sample() -> list[tuple[int, float]]:
        samples = []
        for _ in range(10):
            await asyncio.sleep(seconds / 10 - 0.05)
            samples.append((server.memory_info().rss, sum(server.cpu_times()[:2])))
        return samples

    *arrivals, samples = await asyncio.gather(*(_play(url, n) for n in range(CLIENTS)), sample())
    return arrivals, samples


async def _play(url: str, number: int) -> list[tuple[int, float]]:
    """It takes every sense, acts on every tick, and now and then chats."""
    arrivals = []
    async with connect(url, proxy=None, max_size=None) as server:
        await server.send(json.dumps({"type": "join", "protocol": 1, "view": number < VIEWERS}))
        async for text in server:
            if (message := json.loads(text))["type"] == "tick":
                arrivals.append((message["tick"], time.monotonic()))
                senses, actions = message["senses"], {"move": message["senses"]["trail"]}
                if senses["clear-shot"]:
                    actions |= {"aim": senses["nearest-opponent"], "fire": True}
                await _send(server, {"type": "act", "actions": actions})
                if message["tick"] % 640 == 20 * number:
                    await _send(server, {"type": "say", "text": "Still here."})
    return arrivals


async def _send(server, message: dict) -> None:
    with contextlib.suppress(ConnectionClosedOK):  # the answer to the last tick
        await server.send(json.dumps(message))
