"""Making a program smaller for as long as it stays good enough."""

import hashlib
import itertools
from collections.abc import Callable, Iterator, Sequence

from push_gp.program import Program
from push_gp.variation import Subtree, subtrees_of

_EMPTY = Program("( )")
_SHORT_RUN = 6  # tokens; runs of every length up to this are tried at every place

# An edit cuts out slices of the tokens, given in order. A family lists the edits of one kind.
type _Edit = Sequence[tuple[int, int]]
type _Family = Callable[[list[str]], Iterator[_Edit]]


def simplify(
    program: Program, still_good: Callable[[Program], bool], max_tries: int = 10_000
) -> Program:
    """The smallest program found that is `still_good`, or else `program` itself.

    It only deletes atoms and parentheses, draws nothing at random, and asks about at most
    `max_tries` programs, none of them twice.
    """
    search = _Search(program, still_good, max_tries)
    if search.accepts(_EMPTY) or program.points == 1:
        return search.best
    while True:
        shrunk = [search.sweep(family) for family in (_long_runs, _items, _parentheses)]
        # The last two have many more edits, so they wait until the program is small.
        if not (any(shrunk) or search.sweep(_short_runs) or search.sweep(_pairs)):
            return search.best


class _Search:
    def __init__(self, best: Program, still_good: Callable[[Program], bool], tries: int) -> None:
        self.best, self._still_good, self._tries = best, still_good, tries
        self._seen = {_digest(best)}

    def accepts(self, candidate: Program) -> bool:
        self._tries -= 1
        digest = _digest(candidate)
        if self._tries < 0 or digest in self._seen:
            return False
        self._seen.add(digest)
        if good := self._still_good(candidate):
            self.best = candidate
        return good

    def sweep(self, family: _Family) -> bool:
        """Go once through a family's edits, and say whether any was kept."""
        before = self.best
        place: int | None = 0
        while place is not None:
            place = self._keep_first(family, place)
        return self.best != before

    def _keep_first(self, family: _Family, start: int) -> int | None:
        tokens = self.best.tokens
        for place, edit in itertools.islice(enumerate(family(tokens)), start, None):
            if self._tries <= 0:
                break
            if self.accepts(_edited(tokens, edit)):
                return place
        return None


def _digest(program: Program) -> bytes:
    """Thousands of large programs would fill the memory."""
    return hashlib.blake2b(program.text.encode(), digest_size=16).digest()


def _edited(tokens: list[str], edit: _Edit) -> Program:
    kept, at = [], 0
    for start, stop in edit:
        kept += tokens[at:start]
        at = stop
    return Program.of(kept + tokens[at:])


def _inner(tokens: list[str]) -> list[Subtree]:
    """All subtrees but the whole, each list before its elements."""
    return sorted(subtrees_of(tokens))[1:]


def _long_runs(tokens: list[str]) -> Iterator[_Edit]:
    """Halves, then quarters and so on, which strips a large program in few tries."""
    width = len(tokens) // 2
    while width > _SHORT_RUN:
        yield from (_run(tokens, start, width) for start in range(1, len(tokens) - 1, width))
        width //= 2


def _short_runs(tokens: list[str]) -> Iterator[_Edit]:
    """Such as a calculation with its arguments, whose result is never used."""
    for width in range(_SHORT_RUN, 1, -1):
        yield from (_run(tokens, start, width) for start in range(1, len(tokens) - width))


def _run(tokens: list[str], start: int, width: int) -> _Edit:
    """A stretch of tokens, but for the parentheses whose partners lie outside it."""
    stop = min(start + width, len(tokens) - 1)
    unmatched: list[int] = []
    for at in range(start, stop):
        if tokens[at] == ")" and unmatched and tokens[unmatched[-1]] == "(":
            unmatched.pop()
        elif tokens[at] in ("(", ")"):
            unmatched.append(at)
    return [(a + 1, b) for a, b in itertools.pairwise([start - 1, *unmatched, stop])]


def _items(tokens: list[str]) -> Iterator[_Edit]:
    """A subtree; or only a list's contents, since an instruction may need something to skip."""
    for start, stop, points in _inner(tokens):
        yield [(start, stop)]
        if points > 1:
            yield [(start + 1, stop - 1)]


def _parentheses(tokens: list[str]) -> Iterator[_Edit]:
    for start, stop, _ in _inner(tokens):
        if tokens[start] == "(":
            yield [(start, start + 1), (stop - 1, stop)]


def _pairs(tokens: list[str]) -> Iterator[_Edit]:
    """Two subtrees that cancel out, such as a push and a distant pop."""
    for (start, stop, _), (next_start, next_stop, _) in itertools.combinations(_inner(tokens), 2):
        if stop <= next_start:
            yield [(start, stop), (next_start, next_stop)]
        else:  # the second lies in the first, and takes its place
            yield [(start, next_start), (next_stop, stop)]
