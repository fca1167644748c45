"""Text for a terminal: columns, counts, and names that are safe to print."""

from collections.abc import Collection, Sequence


def aligned(rows: Sequence[Sequence[str]], left: Collection[int]) -> str:
    """The columns numbered in `left` are set to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{'<' if column in left else '>'}{width}" for column, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, formats, strict=True)).rstrip() for row in rows)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def printable(text: str) -> str:
    """A folder's name may hold a line break, a terminal's escape, or bytes that are no text."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
