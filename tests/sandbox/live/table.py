"""A host with no sockets and no clock, whose guests' messages the test reads."""

import json

import sandbox
from sandbox.live.host import Host, House
from sandbox.live.protocol import Act, Join
from sandbox.live.seating import Seating
from sandbox.series import arrange


def fixture_of(game, *teams, seconds=60, seed=0, **settings):
    return arrange(sandbox.find_game(game), teams, seed, seconds, None, settings)


class Table:
    def __init__(self, fixture, seating=None, **house):
        self.news, names = [], ["a", "b", "c"][: len(fixture.teams)]
        self.host = Host(fixture, seating or Seating(), House(names, **house), self.news.append)

    def admit(self, **join):
        return self.host.admit(Join(protocol=1, **join))

    def play(self, ticks, guest=None, axes="own", **actions):
        """What that guest is sent, as it does that."""
        found = []
        for _ in range(ticks):
            self.host.tick()
            if guest:
                found += mail(guest)
                guest.act(Act(actions=actions, axes=axes))
        return found


def mail(guest):
    return [json.loads(guest.outbox.popleft()) for _ in range(len(guest.outbox))]


def of_type(kind, messages):
    return [message for message in messages if message["type"] == kind]
