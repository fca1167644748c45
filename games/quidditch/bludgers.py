"""The Bludgers: they knock Chasers and Seekers about, and Beaters bat them away."""

from games.quidditch.cast import (
    BALL_SEAT,
    BEATERS,
    BLUDGERS,
    CHASERS,
    PLAYER_COUNT,
    SEAT_OF,
    SEEKERS,
    SNITCH,
)
from games.quidditch.quaffle import let_go
from games.quidditch.state import BAT, FUMBLE, HIT, State, first_to_reach, radius, reward
from push_gp.jit import helper, inline
from push_gp.vectors import Vec, dot, unit
from sandbox.clock import ticks
from sandbox.ledger import NOBODY, record
from sandbox.physics.bodies import place, position, velocity
from sandbox.physics.sweeps import position_at

_RESTITUTION = 0.5


@helper
def referee_bludgers(s: State) -> bool:
    """Settle each Bludger's first meeting of the tick, and say whether there was any."""
    met = False
    for bludger in range(PLAYER_COUNT, SNITCH):
        touching = radius(s, 0) + radius(s, bludger)
        dazed = s.tick <= s.ready_at[bludger]  # or two Beaters could keep one between them
        swing = max(s.rules.beater.reach, touching)
        beater, batted = first_to_reach(s, bludger, 0 if dazed else BEATERS, swing, True)
        victim, struck = first_to_reach(s, bludger, CHASERS | SEEKERS, touching, True)
        if struck < batted:
            _hit(s, bludger, victim, _gap(s, victim, bludger, struck))
        elif beater != NOBODY:
            _bat(s, beater, bludger, _gap(s, beater, bludger, batted))
        met |= victim != NOBODY or beater != NOBODY
    return met


@inline
def _gap(s: State, player: int, bludger: int, time: float) -> Vec:
    return position_at(s.bodies[bludger], time) - position_at(s.bodies[player], time)


@inline
def _bat(s: State, beater: int, bludger: int, gap: Vec) -> None:
    body = s.bodies[beater]
    place(s.bodies[bludger], position(body) + gap, unit(gap) * s.rules.beater.bat_speed)
    s.ready_at[bludger] = s.tick + ticks(s.rules.bludger.dazed_seconds)
    record(s.ledger, BAT, SEAT_OF[beater], beater, bludger)


@inline
def _hit(s: State, bludger: int, player: int, gap: Vec) -> None:
    """They trade momentum along the line between them, and the player's grip fails."""
    ball, body, away = s.bodies[bludger], s.bodies[player], unit(gap)
    approach = dot(velocity(body) - velocity(ball), away)
    change = approach + max(approach * _RESTITUTION, s.rules.bludger.knock_speed)
    share = ball.shape.mass / (ball.shape.mass + body.shape.mass)
    place(ball, position(body) + gap, velocity(ball) + away * (change * (1.0 - share)))
    place(body, position(body), velocity(body) - away * (change * share))
    record(s.ledger, HIT, BALL_SEAT, bludger, player)
    reward(s, BALL_SEAT, BLUDGERS, s.rules.fitness.hit)
    reward(s, SEAT_OF[player], BEATERS, -s.rules.fitness.cover)
    if s.holder == player:
        let_go(s, FUMBLE)
