"""The sandbox: matches, brains and coevolution, for any game.

Names are imported when first used, so that the command line starts without loading Numba.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sandbox import env
    from sandbox.analysis.comparison.comparing import compare
    from sandbox.analysis.comparison.results import Comparison
    from sandbox.analysis.reporting import report
    from sandbox.analysis.round_robin import tournament
    from sandbox.analysis.simplifying import simplify
    from sandbox.analysis.standings import Tournament
    from sandbox.brains import roles
    from sandbox.brains.python import PythonBrain
    from sandbox.contract import check_game
    from sandbox.errors import InputError, MatchFailed
    from sandbox.evolution.folder import RunFolder
    from sandbox.evolution.generation import Generation
    from sandbox.evolution.launch import evolve, resume
    from sandbox.game import find_game
    from sandbox.live.joining import join
    from sandbox.live.server import Server
    from sandbox.live.serving import serve
    from sandbox.match import Match, Result
    from sandbox.policies import Policy
    from sandbox.replay import Replay, read_replay
    from sandbox.series import load_team, new_match, play, record
    from sandbox.teams import Team
    from sandbox.viewer.watching import watch

    __version__: str

__all__ = [
    "Comparison",
    "Generation",
    "InputError",
    "Match",
    "MatchFailed",
    "Policy",
    "PythonBrain",
    "Replay",
    "Result",
    "RunFolder",
    "Server",
    "Team",
    "Tournament",
    "check_game",
    "compare",
    "env",
    "evolve",
    "find_game",
    "join",
    "load_team",
    "new_match",
    "play",
    "read_replay",
    "record",
    "report",
    "resume",
    "roles",
    "serve",
    "simplify",
    "tournament",
    "watch",
]

_MODULES = {"env": "env", "roles": "brains.roles"}
_HOMES = {
    "Comparison": "analysis.comparison.results",
    "Generation": "evolution.generation",
    "InputError": "errors",
    "Match": "match",
    "MatchFailed": "errors",
    "Policy": "policies",
    "PythonBrain": "brains.python",
    "Replay": "replay",
    "Result": "match",
    "RunFolder": "evolution.folder",
    "Server": "live.server",
    "Team": "teams",
    "Tournament": "analysis.standings",
    "check_game": "contract",
    "compare": "analysis.comparison.comparing",
    "evolve": "evolution.launch",
    "find_game": "game",
    "join": "live.joining",
    "load_team": "series",
    "new_match": "series",
    "play": "series",
    "read_replay": "replay",
    "record": "series",
    "report": "analysis.reporting",
    "resume": "evolution.launch",
    "serve": "live.serving",
    "simplify": "analysis.simplifying",
    "tournament": "analysis.round_robin",
    "watch": "viewer.watching",
}


def _import(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("evopitch")
    if name in _MODULES:
        return importlib.import_module(f"sandbox.{_MODULES[name]}")
    if name not in _HOMES:
        raise AttributeError(f"module 'sandbox' has no attribute {name!r}")
    return getattr(importlib.import_module(f"sandbox.{_HOMES[name]}"), name)


if not TYPE_CHECKING:  # a type checker would take it to allow any name, even a misspelt one
    __getattr__ = _import


def __dir__() -> list[str]:
    return __all__
