"""A team as text to read, which is also a valid team file."""

import dataclasses
import textwrap

import tomli_w

from sandbox.analysis.simplifying import simplify
from sandbox.cli.console import console
from sandbox.cli.hints import command
from sandbox.game import find_game
from sandbox.lookup import load_teams
from sandbox.policies import PolicyTeam
from sandbox.seats import seats_of
from sandbox.teams import Team

_WIDTH = 96


def show_teams(spec: str, simplified: bool = False, game: str | None = None) -> None:
    found = None if game is None else find_game(game)
    teams = load_teams(spec, found)
    teams = [team for team in teams if found and team.game == found.name] or teams
    texts = [_laid_out(_simplified(t, spec), t) if simplified else _laid_out(t) for t in teams]
    print("\n".join(texts), end="", flush=True)
    address = find_game(teams[0].game).address
    console.print(f"Next, see it play: {command('play', address, *_seating(teams[0], spec))}")


def _simplified(team: Team, spec: str) -> Team:
    console.print(f"Simplifying the {team.side}...")
    result = simplify(team.game, team.side, spec)
    before, after = (sum(each.sizes().values()) for each in (team, result.team))
    if result.team == team:
        console.print(f"Its size stays {before}: nothing was found that can safely go.")
    else:
        console.print(
            f"Size {before} is now {after}, and it played {result.games} fresh games"
            f" ({result.ticks:,} ticks) exactly as before."
        )
    return result.team


def _laid_out(team: Team, original: Team | None = None) -> str:
    if isinstance(team, PolicyTeam) and team.policy.script:
        return team.policy.script.text.decode(errors="replace")
    lines = [dataclasses.replace(team, genomes={}).to_toml()]
    sizes, before = team.sizes(), original.sizes() if original else {}
    for member, value in team.written_genomes().items():
        size = f"{sizes[member]}" + (f", was {before[member]}" if before else "")
        if isinstance(value, str) and "\n" not in value and len(value) > _WIDTH - len(member):
            wrapped = textwrap.wrap(value, _WIDTH, break_long_words=False, break_on_hyphens=False)
            value = "".join(f"  {line}\n" for line in wrapped)
        lines.append(f"# size {size}\n{tomli_w.dumps({member: value}, multiline_strings=True)}")
    return "".join(lines)


def _seating(team: Team, spec: str) -> list[str]:
    """The default teams of the seats before the first one that this team can take, then itself."""
    game = find_game(team.game)
    return [*(side.default_team for side, _ in game.seats[: seats_of(game, team.side)[0]]), spec]
