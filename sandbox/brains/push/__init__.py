"""Push brains: a program for each member of a team."""

import itertools
from collections.abc import Hashable, Mapping

from push_gp import Program
from sandbox.brains.base import Evidence, Modular, Part
from sandbox.brains.push.brain import PushBrain
from sandbox.brains.push.breeder import PushBreeder
from sandbox.brains.push.parts import (
    action_programs,
    bred_parts,
    called,
    check_parts,
    functions_of,
    is_function,
    owners,
)
from sandbox.brains.push.settings import PushRunSettings, PushSettings
from sandbox.brains.push.simplifying import simplified
from sandbox.brains.push.vocabulary import vocabulary
from sandbox.game import Game, Side
from sandbox.settings import Section

__all__ = ["PushBrain", "PushBreeder", "PushKind", "PushRunSettings", "PushSettings", "vocabulary"]


class PushKind(Modular[Program]):
    name = "push"
    table = "programs"
    settings: type[Section] = PushSettings
    run_settings: type[Section] = PushRunSettings
    blank = Program("( )")

    def read(self, game: Game, value: object) -> Program:
        if not isinstance(value, str):
            raise ValueError('a program is text in quotes, such as "( CODE.DO )"')
        return vocabulary(game).parse(value)

    def write(self, genome: Program) -> str:
        return genome.text

    def size(self, genome: Program) -> int:
        return genome.points

    def genes(self, genome: Program) -> set[Hashable]:
        """Pairs of neighbouring tokens: unrelated programs have many single ones in common."""
        return set(itertools.pairwise(genome.tokens)) or {genome.text}

    def effort(self, genome: Program, settings: PushSettings) -> int:
        can_loop = "EXEC." in genome.text or "CODE." in genome.text
        return settings.steps if can_loop else min(genome.points, settings.steps)

    def simplified(
        self, game: Game, genome: Program, settings: PushSettings, evidence: Evidence
    ) -> Program:
        return simplified(game, self.brain(genome, settings), evidence)

    def brain(self, genome: Program, settings: PushSettings) -> PushBrain:
        return PushBrain(genome, settings.limits)

    def breeder(self, game: Game, role: str, run_settings: PushRunSettings) -> PushBreeder:
        return PushBreeder(game, role, run_settings)

    def speciation(self, run_settings: PushRunSettings) -> None:
        return None

    def parts(self, game: Game, side: Side, run_settings: PushRunSettings) -> dict[str, Part]:
        return bred_parts(game, side, run_settings)

    def part_breeder(self, game: Game, part: Part, run_settings: PushRunSettings) -> PushBreeder:
        return PushBreeder(game, part.role, run_settings, part.duty)

    def is_part(self, name: str) -> bool:
        return is_function(name) or ":" in name

    def check_parts(self, game: Game, side: Side, parts: Mapping[str, Program]) -> None:
        check_parts(game, side, parts)

    def assembled(
        self, genomes: Mapping[str, Program], member: str, settings: PushSettings
    ) -> PushBrain:
        functions, limits = functions_of(genomes), settings.limits
        then = tuple(
            PushBrain(program, limits, functions, name.partition(":")[2])
            for name, program in action_programs(genomes, member).items()
        )
        return PushBrain(genomes[member], limits, functions, then=then)

    def parts_of(self, genomes: Mapping[str, Program], member: str) -> dict[str, Program]:
        own = {name: p for name, p in genomes.items() if member in owners(name)}
        functions = functions_of(genomes)
        return own | {n.lower(): body for p in own.values() for n, body in called(p, functions)}

    def simplified_member(
        self,
        game: Game,
        genomes: Mapping[str, Program],
        member: str,
        settings: PushSettings,
        evidence: Evidence,
    ) -> dict[str, Program]:
        """Functions stay as they are, since other members may need all of them."""
        brain = self.assembled(genomes, member, settings)
        own = {member: brain} | dict(zip(action_programs(genomes, member), brain.then, strict=True))
        shorter = {name: simplified(game, each, evidence) for name, each in own.items()}
        return self.parts_of({**genomes, **shorter}, member)
