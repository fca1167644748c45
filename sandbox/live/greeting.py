"""What a server tells each client of its game."""

from dataclasses import replace

from sandbox.clock import TICKS_PER_SECOND
from sandbox.game import Game
from sandbox.keymap import Key, Keymap
from sandbox.live.protocol import Hello
from sandbox.signals import Kind


def hello_of(game: Game, chat: bool) -> Hello:
    keymap = game.keymap or _plain_keymap(game)
    keys = tuple(key for key in keymap.keys if key.action in game.actions.offered)
    gauges = tuple(name for name in keymap.gauges if name in game.senses.offered)
    return Hello(
        game=game.name,
        rules=game.version,
        ticks_per_second=TICKS_PER_SECOND,
        seats=[seat.side.name for seat in game.seats],
        scoring=[seat.scores for seat in game.seats],
        sides={name: dict(side.members) for name, side in game.sides.items()},
        senses={sense.name: sense.kind.value for sense in game.senses},
        actions={action.name: action.kind.value for action in game.actions},
        keymap=replace(keymap, keys=keys, gauges=gauges),
        chat=chat,
    )


def _plain_keymap(game: Game) -> Keymap:
    """The first vector moves it, and the number keys give the other actions."""
    move = next((action.name for action in game.actions if action.kind is Kind.VECTOR), "")
    others = enumerate((action for action in game.actions if action.name != move), 1)
    keys = tuple(Key(str(n), a.name, a.name, a.scale) for n, a in others if n < 10)
    return Keymap(move, keys=keys)
