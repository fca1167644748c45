"""What behaviour networks and fuzzy rules share: they choose which Push programs run on a tick."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from push_gp import Job, Limits, Machine, Program
from push_gp.jit import bound, inline
from push_gp.vectors import length, load
from sandbox.brains.base import Brain, Evidence, Wiring
from sandbox.brains.lines import MAX_BODY_POINTS
from sandbox.brains.push import PushBrain, vocabulary
from sandbox.files import read_toml
from sandbox.game import Game
from sandbox.scripts import is_script
from sandbox.settings import Section

# Every mind's record starts with these. Its programs are the machine's jobs from `first_job` on.
MIND_FIELDS = [("agent", "i8"), ("first_job", "i8")]
READING_FIELDS = [("slot", "i8"), ("width", "i8")]  # of a sense

_LIMITS = Limits(steps=MAX_BODY_POINTS, stack=100)


@inline
def reading(of: Any, senses: Any) -> float:
    """A sense as one number: of a vector, its length."""
    return length(load(senses, of.slot)) if of.width == 3 else senses[of.slot]


class Arbiter(Brain):
    """A genome that is its own brain, since a match keeps each agent's state apart from it."""

    # A kernel of the minds, the senses, the switches that pause the jobs, and the tick.
    choose: ClassVar[Any]

    @property
    @abstractmethod
    def programs(self) -> Sequence[Program]: ...

    @property
    @abstractmethod
    def senses(self) -> Iterable[str]:
        """Those by which it chooses."""

    @abstractmethod
    def mind(self, game: Game, seed: int, agent: int) -> NDArray[np.void]:
        """One new record, which is all that `choose` knows of it."""

    @abstractmethod
    def lines(self) -> list[str]: ...

    @abstractmethod
    def numbers(self) -> Sequence[object]:
        """Its genes."""

    def reads(self, game: Game) -> Iterable[str]:
        doing = (sense for p in self.programs for sense in PushBrain(p, _LIMITS).reads(game))
        return dict.fromkeys([*self.senses, *doing])

    @classmethod
    def batch(cls, brains: Mapping[int, Self], wiring: Wiring) -> Callable[[int], None]:
        game, seed, kept = wiring.game, wiring.seed, wiring.minds
        each = [kept[a] if a in kept else brain.mind(game, seed, a) for a, brain in brains.items()]
        minds = np.frombuffer(bytearray().join(mind.tobytes() for mind in each), each[0].dtype)
        jobs = list[Job]()
        for place, (agent, brain) in enumerate(brains.items()):
            kept[agent] = minds[place : place + 1]
            jobs.append(Job(Program("( )"), agent))  # which clears its actions
            minds["agent"][place], minds["first_job"][place] = agent, len(jobs)
            for program in brain.programs:
                job = PushBrain(program, _LIMITS).job(game, seed, agent, agent)
                jobs.append(job._replace(follows=True))
        machine = Machine(jobs, vocabulary(game), wiring.senses, wiring.actions)
        choose = bound(cls.choose, minds, wiring.senses, machine.paused, then=[0])

        def think(tick: int) -> None:
            choose(tick)
            machine.run(tick)

        return think


class ArbiterKind[A: Arbiter](ABC):
    """Evolution tunes the numbers of such a brain, and leaves its form as it was written."""

    name: str
    table: str
    settings: type[Section] = Section

    @abstractmethod
    def read(self, game: Game, value: object) -> A: ...

    @abstractmethod
    def starter(self, sense: str, action: str) -> str:
        """The text of one that gives that action the value of that sense."""

    def design(self, game: Game, role: str) -> A:
        """The form that a run tunes: that of the first built-in team of this kind, if any."""
        for side in game.sides.values():
            members = [member for member in side.members if side.members[member] == role]
            for path in game.built_in_teams(side).values() if members else ():
                values = read_toml(path) if path and not is_script(path) else {}
                if str(values.get("brain")).strip().lower() == self.name:
                    return self.read(game, values.get(f"{self.table}.{members[0]}"))
        return self.read(game, self.starter(game.object_of_interest.name, game.instincts[0]))

    def write(self, genome: A) -> str:
        return "".join(f"{line}\n" for line in genome.lines())

    def size(self, genome: A) -> int:
        return len(genome.numbers())

    def genes(self, genome: A) -> set[Any]:
        return set(enumerate(genome.numbers()))

    def effort(self, genome: A, settings: Section) -> int:
        return self.size(genome) + sum(program.points for program in genome.programs)

    def simplified(self, game: Game, genome: A, settings: Section, evidence: Evidence) -> A:
        return genome

    def brain(self, genome: A, settings: Section) -> A:
        return genome

    def speciation(self, run_settings: Section) -> None:
        return None
