"""How a tournament is printed: as JSON, or as standings and the table of who beats whom."""

import json
from collections.abc import Sequence

from sandbox.analysis.standings import Tournament
from sandbox.analysis.text import aligned

_NAMES = (1,)  # the column that is set to the left


def print_tournament(held: Tournament, as_json: bool) -> None:
    if as_json:
        print(json.dumps(held.to_json()))
        return
    standings = [_standings(held, side, teams) for side, teams in held.sides.items()]
    print(_heading(held), *standings, _cross_table(held), "\n".join(held.findings()), sep="\n\n")


def _heading(held: Tournament) -> str:
    neutrals = "".join(f"; {side}: {name}" for side, name in held.neutrals.items())
    return (
        f"{held.game}: {len(held.played):,} games of up to {held.seconds:g} s,"
        f" on seeds {held.seeds[0]} to {held.seeds[-1]}{neutrals}"
    )


def _standings(held: Tournament, side: str, teams: Sequence[int]) -> str:
    rows = [["#", side, "rating", "95% interval", "won", "drawn", "lost", "lead", "fitness"]]
    for team in sorted(teams, key=lambda team: -held.standings[team].rating):
        s = held.standings[team]
        rating = [f"{s.rating:.0f}", f"{s.low:.0f} to {s.high:.0f}"]
        record = map(str, (s.won, s.drawn, s.lost))
        rows.append([str(team), s.name, *rating, *record, f"{s.lead:+.2f}", f"{s.fitness:.2f}"])
    return aligned(rows, _NAMES)


def _cross_table(held: Tournament) -> str:
    def cell(team: int, opponent: int) -> str:
        if not held.met[team, opponent]:
            return "- "
        clear = held.beats[team, opponent] or held.beats[opponent, team]
        return f"{100 * held.share(team, opponent):.0f}{'*' if clear else ' '}"

    teams, opponents = held.axes()
    rows = [["#", held.standings[teams[0]].side, *(f"#{opponent} " for opponent in opponents)]]
    rows += [[str(t), held.standings[t].name, *(cell(t, o) for o in opponents)] for t in teams]
    title = "Who beats whom: the row's wins in percent, a draw as half; * is more than luck"
    return f"{title}\n{aligned(rows, _NAMES)}"
