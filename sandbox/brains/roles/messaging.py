"""Behaviours that wait for a teammate's message, answer it, or ask for an answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sandbox.brains.roles.actor import Actor, Behaviour, Message, Steps
from sandbox.clock import ticks_in

type Handler = Callable[[Actor, Message], Any]


@dataclass(frozen=True)
class Listener(Behaviour):
    """For each message on its topic."""

    topic: str
    handle: Handler

    def run(self, me: Actor) -> Steps:
        while True:
            for message in me.inbox:
                if message.topic == self.topic and not message.is_reply:
                    yield from me.calling(self._receive, message)
            yield

    def _receive(self, me: Actor, message: Message) -> Any:
        return self.handle(me, message)


class Server(Listener):
    """What its function returns goes back to the sender, unless it is None."""

    def _receive(self, me: Actor, message: Message) -> None:
        content = self.handle(me, message)
        if content is not None and message.sender in me.team:
            me.post(Message(me.number, self.topic, content, message.thread, True), message.sender)


@dataclass(frozen=True)
class Client(Behaviour):
    """Ask once, and hand over the replies, by sender, when all are in or the time is up."""

    topic: str
    handle: Callable[[Actor, dict[int, Any]], object]
    content: Callable[[Actor], Any] = lambda _: None
    to: int | None = None  # all teammates
    seconds: float = 0.1  # which is as long as a reply takes

    def run(self, me: Actor) -> Steps:
        thread, replies = me.new_thread(), dict[int, Any]()
        me.post(Message(me.number, self.topic, self.content(me), thread), self.to)
        for _ in range(ticks_in(self.seconds)):
            if len(replies) == (len(me.teammates) if self.to is None else 1):
                break
            yield
            replies |= {m.sender: m.content for m in me.inbox if m.is_reply and m.thread == thread}
        yield from me.calling(self.handle, replies)
