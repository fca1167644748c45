"""The `evopitch` program: its commands, and how their failures are reported."""

import atexit
import functools
import gc
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

import sandbox
from sandbox.cli.commands.check import check
from sandbox.cli.commands.compare import compare
from sandbox.cli.commands.evolve import evolve, resume
from sandbox.cli.commands.live import join, serve, verdicts
from sandbox.cli.commands.play import play
from sandbox.cli.commands.report import report
from sandbox.cli.commands.show import show
from sandbox.cli.commands.tournament import tournament
from sandbox.cli.commands.watch import watch
from sandbox.cli.commands.world import world
from sandbox.cli.stopping import stop, stoppable
from sandbox.errors import InputError, MatchFailed
from worlds.errors import WorldError

app = typer.Typer(
    help="Coevolve teams of programs in a 3D physics sandbox, and play them against each other.",
    epilog="Start with: evopitch evolve quidditch --minutes 1",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(requested: bool) -> None:
    if requested:
        print(f"evopitch {sandbox.__version__}")
        raise typer.Exit


@app.callback()
def _parse_global_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """Declare the options that precede a command's name."""


def _playing(command: Callable[..., None]) -> Callable[..., None]:
    """A command that plays games, and so may compile. Numba is loaded only if it is run."""

    @functools.wraps(command)
    def attended(**given: object) -> None:
        from sandbox.cli.compiling import attend_to_compiler

        attend_to_compiler()
        command(**given)

    return attended


_STUDIES = (show, tournament, report, compare)
for function in (evolve, resume, play, watch, *_STUDIES, serve, join, verdicts, world, check):
    # `watch` sees to the compiler itself, since a replay needs none.
    app.command()(function if function in (watch, verdicts, world) else _playing(function))


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin on our cores
    # Loading Numba makes many lasting objects. Searching them for garbage, as they are made
    # and again at exit, would take a third of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    with stoppable():
        try:
            app()
        except MatchFailed as error:
            if isinstance(error, InputError):
                stop.farewell = ""  # the run keeps the game that is at fault
            _fail(f"{error}{_how_to_repeat(error)}", 2 if isinstance(error, InputError) else 1)
        except (InputError, WorldError) as error:
            stop.farewell = ""  # the same command would only be refused again
            _fail(error, 2)
        except OSError as error:
            _fail(f"{error.filename}: {error.strerror}" if error.filename else error, 1)


def _how_to_repeat(failure: MatchFailed) -> str:
    from sandbox.cli.hints import command

    again = command("play", failure.fixture.game, "--match", failure.saved_as)
    return f"\nTo play that match alone: {again}" if failure.saved_as else ""


def _fail(cause: object, status: int) -> None:
    print(f"evopitch: {cause}", file=sys.stderr)
    sys.exit(status)
