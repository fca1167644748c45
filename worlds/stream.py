"""Random integers that are the same on every platform and in every release (SplitMix64)."""

from collections.abc import Iterator, Sequence

_MASK = 2**64 - 1


class Stream:
    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, count: int) -> int:
        """Uniform over 0 to `count - 1`, for counts far below 2**64."""
        bits = self._state = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return (bits ^ bits >> 31) * count >> 64

    def take[T](self, items: list[T]) -> T:
        """Remove one item at random, in constant time."""
        index = self.below(len(items))
        items[index], items[-1] = items[-1], items[index]
        return items.pop()

    def shuffled[T](self, items: Sequence[T]) -> Iterator[T]:
        """Every item once. Only those that are asked for cost a draw."""
        left = list(items)
        while left:
            yield self.take(left)

    def by_weight[T](self, items: Sequence[T], weights: Sequence[int]) -> Iterator[T]:
        """Every item once, each drawn from those that are left in proportion to its weight."""
        left, shares = list(items), list(weights)
        while left:
            ticket, index = self.below(sum(shares)), 0
            while ticket >= shares[index]:
                ticket -= shares[index]
                index += 1
            del shares[index]
            yield left.pop(index)
