"""The messages between a server and its clients, each a JSON object with a `type`."""

import sys
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from sandbox.errors import InputError
from sandbox.keymap import Keymap
from sandbox.scene import Number, Scene
from worlds.reading import printable

PROTOCOL = 1
PORT = 8765
MAX_MESSAGE_BYTES = 8192  # from a client
MAX_NAME, MAX_CHAT = 32, 300  # characters
CHAT_RATE, CHAT_BURST = 2, 10  # lines a second, and at once


def _text(most: int) -> Any:
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=most)


Name = Annotated[str, _text(MAX_NAME), AfterValidator(printable)]
Line = Annotated[str, _text(MAX_CHAT), AfterValidator(printable)]
Words = Annotated[list[str], Field(max_length=500)]
Index = Annotated[int, Field(ge=0, lt=2**31)]
Reward = Annotated[float, Field(ge=-1e100, le=1e100)]  # so that any sum of them is finite


def _sensed(value: Any) -> Any:
    """Not a union of types, which would slow the server's every message. Null is for infinity."""
    for part in value if isinstance(value, list) and len(value) == 3 else [value]:
        if not (
            part is None or (isinstance(part, int | float) and abs(part) <= sys.float_info.max)
        ):
            raise ValueError("should be a boolean, a number or three numbers")
    return value


class Message(BaseModel):
    def encoded(self) -> bytes:
        return self.model_dump_json().encode()


# From a client


class _Request(Message):
    model_config = ConfigDict(extra="forbid", strict=True)


class Join(_Request):
    type: Literal["join"] = "join"
    protocol: int
    name: Name = "guest"
    human: bool = False
    spectate: bool = False
    sides: Words | None = None  # that it can play
    member: str | None = None  # or a role
    seat: int | None = None
    senses: Words | None = None  # all that are on offer
    view: bool = False


class Act(_Request):
    type: Literal["act"] = "act"
    actions: dict[str, Any]
    axes: Literal["own", "world"] = "own"


class Say(_Request):
    type: Literal["say"] = "say"
    text: Line


# From the server


class Hello(Message):
    model_config = ConfigDict(allow_inf_nan=False)  # in the keymap

    type: Literal["hello"] = "hello"
    protocol: int = PROTOCOL
    game: Line
    rules: int
    ticks_per_second: Annotated[int, Field(ge=1, le=1000)]
    seats: list[str]  # each one's side
    scoring: list[bool]
    sides: dict[str, dict[str, str]]  # each member's role
    senses: dict[str, str]  # each one's kind
    actions: dict[str, str]
    keymap: Keymap
    chat: bool


class Waiting(Message):
    type: Literal["waiting"] = "waiting"
    reason: Line


class Place(Message):
    """It comes again with each match, and whenever the client becomes somebody else."""

    type: Literal["place"] = "place"
    agent: Index
    seat: Index
    member: str
    name: Line


class Roster(Message):
    type: Literal["roster"] = "roster"
    names: list[Line]  # of the agents


class Setting(Message):
    type: Literal["scene"] = "scene"
    scene: Scene
    level: JsonValue


class Happening(BaseModel):
    name: str
    seat: Index
    agent: Index | None
    other: Index | None


class Sight(BaseModel):
    figures: list[tuple[Index, Number, Number, Number, Number, Index]]  # x, y, z, heading, pose
    rewards: list[Reward]  # of the agents


class Tick(Message):
    type: Literal["tick"] = "tick"
    tick: Index
    score: list[int]  # of every seat
    events: list[Happening]
    reward: Reward | None = None  # in all, since the latest `place`
    senses: dict[str, Annotated[Any, AfterValidator(_sensed)]] | None = None
    view: Sight | None = None


class Chat(Message):
    type: Literal["chat"] = "chat"
    name: Line
    text: Line


class End(Message):
    type: Literal["end"] = "end"
    score: list[int]
    winner: Index | None
    reward: float | None = None


class Fault(Message):
    type: Literal["error"] = "error"
    reason: str


FromClient = Join | Act | Say
FromServer = Hello | Waiting | Place | Roster | Setting | Tick | Chat | End | Fault
FROM_CLIENT = TypeAdapter[FromClient](Annotated[FromClient, Field(discriminator="type")])
FROM_SERVER = TypeAdapter[FromServer](Annotated[FromServer, Field(discriminator="type")])


def is_of_a_later_kind(data: str | bytes) -> bool:
    """Whether a server's message has a type that this version does not know."""
    try:
        FROM_SERVER.validate_json(data)
    except ValidationError as error:
        return error.errors()[0]["type"] == "union_tag_invalid"
    return False


def decoded[T](kinds: TypeAdapter[T], data: str | bytes) -> T:
    try:
        return kinds.validate_json(data)
    except ValidationError as error:
        raise InputError(cause_of(error)) from None


def cause_of(error: ValidationError) -> str:
    fault = error.errors()[0]
    place, cause = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")
    return plain(f"{place:.60}: {cause}".removeprefix(": "))


def plain(text: str) -> str:
    """A stranger's words, made safe for a terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text[:MAX_CHAT])
