"""Small changes to a valid sample, which reach further into a parser than random bytes do."""

import re
from random import Random

_TOKEN = re.compile(rb'"""|"[^"\n]{0,30}"|[-+\w.$?]+|\S')
_NUMBER = re.compile(rb"(?<![\w.])-?[0-9]+(?:\.[0-9]+)?")

NUMBERS = [
    *b"0 1 2 3 -1 -0.0 0.5 0.001 16 100 1000 10000 99999 1e-320 1e9 1e100 1e308 1e999".split(),
    *b"nan inf -inf NaN Infinity 1_0 0x10 1,5 2147483648 9223372036854775808".split(),
    *(b"9" * digits for digits in (30, 400, 5000)),
    b"0x" + b"f" * 5000,
]
VALUES = [
    *rb'"" "x" "\u0000" "\ud800" "\n" "\u001b[2J" true false null 2020-01-01 07:00:00'.split(),
    *b'[] [[]] [1] ["x"] {} {"x":1} {x=1} ( ) # , @ . - $ : """'.split(),
    *(letter.encode() for letter in "\0\r\n\x0c\x85\xa0\xb2\u0130\u0663\u2028\ufeff"),
    b"\xff",
    b'"' + b"x" * 5000 + b'"',
    b"[" * 2000 + b"]" * 2000,
]


def mutated(data: bytes, rng: Random) -> bytes:
    """With one change to a line, a token, a pair of brackets, a number or a byte."""
    change = rng.choice([_line, _token, _token, _group, _number, _number, _byte])
    return change(data, rng)


def _line(data: bytes, rng: Random) -> bytes:
    lines = data.split(b"\n")
    at, other = rng.randrange(len(lines)), rng.choice(lines)
    lines[at : at + 1] = rng.choice([[], [other], [lines[at], other], [lines[at].swapcase()]])
    return b"\n".join(lines)


def _token(data: bytes, rng: Random) -> bytes:
    if not (tokens := list(_TOKEN.finditer(data))):
        return rng.choice(VALUES)
    token, value = rng.choice(tokens), rng.choice(VALUES)
    new = rng.choice(
        [b"", token[0] + b" " + token[0], rng.choice(tokens)[0], value, token[0] + value]
    )
    return data[: token.start()] + new + data[token.end() :]


def _group(data: bytes, rng: Random) -> bytes:
    """What a pair of brackets holds is emptied, repeated, dropped or replaced."""
    unclosed, spans = [], []
    for bracket in re.finditer(rb"[][(){}]", data):
        if bracket[0] in b"([{":
            unclosed.append(bracket.start())
        elif unclosed:
            spans.append((unclosed.pop(), bracket.end()))
    if not spans:
        return _token(data, rng)
    (start, end), other = rng.choice(spans), data[slice(*rng.choice(spans))]
    before, old, after = data[:start], data[start:end], data[end:]
    if new := rng.choice([old[:1] + old[-1:], old + b", " + old, b"", other, rng.choice(VALUES)]):
        return before + new + after
    return before + after.removeprefix(b",")


def _number(data: bytes, rng: Random) -> bytes:
    if not (numbers := list(_NUMBER.finditer(data))):
        return _token(data, rng)
    start, end = rng.choice(numbers).span()
    return data[:start] + rng.choice(NUMBERS) + data[end:]


def _byte(data: bytes, rng: Random) -> bytes:
    at = rng.randrange(len(data) + 1)
    return data[:at] + rng.choice([b"", bytes([rng.randrange(256)]) + data[at + 1 :]])
