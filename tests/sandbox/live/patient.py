"""`evopitch`, with a server that waits for its players, and as long as it takes to tidy up.

Run as: python -m tests.sandbox.live.patient serve ...
"""

import asyncio

from sandbox.cli import stopping
from sandbox.cli.app import main
from sandbox.live import server, visit
from sandbox.live.host import Host
from tests.helpers import PATIENCE_SECONDS


def _is_owed_an_answer(host):
    return any(guest.silence and guest.farewell is None for guest in host.guests)


async def _play_match(self, usual=server.Server._play_match):
    def tick():
        if not _is_owed_an_answer(self.host):
            Host.tick(self.host)

    self.host.tick = tick
    late_ticks = await usual(self)
    while _is_owed_an_answer(self.host):
        await asyncio.sleep(0.01)
    return late_ticks


if __name__ == "__main__":
    server.Server._play_match = _play_match
    stopping._GRACE_SECONDS = server.PARTING_SECONDS = visit.PARTING_SECONDS = PATIENCE_SECONDS
    main()
