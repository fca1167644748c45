"""`evopitch check`."""

from sandbox.cli import options


def check(game: options.Game) -> None:
    """Test that a game keeps the promises that Evopitch relies on."""
    from sandbox.contract import check_game

    for promise in check_game(game):
        print(f"ok  {promise}")
