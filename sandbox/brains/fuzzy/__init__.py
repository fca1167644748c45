"""Fuzzy bots: Sugeno rules choose a state, after Hingston's "A New Design for a Turing Test"."""

from sandbox.brains.arbiter import ArbiterKind
from sandbox.brains.fuzzy.breeder import FuzzyBreeder, FuzzyRunSettings
from sandbox.brains.fuzzy.reading import read_rulebook
from sandbox.brains.fuzzy.rulebook import Rulebook
from sandbox.game import Game
from sandbox.settings import Section

__all__ = ["FuzzyBreeder", "FuzzyKind", "FuzzyRunSettings", "Rulebook", "read_rulebook"]


class FuzzyKind(ArbiterKind[Rulebook]):
    name = "fuzzy"
    table = "rules"
    run_settings: type[Section] = FuzzyRunSettings

    def read(self, game: Game, value: object) -> Rulebook:
        return read_rulebook(game, value)

    def starter(self, sense: str, action: str) -> str:
        return f"""
            input distance reads {sense} from 0 to 10
              set near 0 0 0 10
              set far 0 10 10 10
            state FOLLOWING
              does {sense} {action}
            state RESTING
            IF distance IS far THEN FOLLOWING IS 1
            IF distance IS near THEN RESTING IS 0.5
        """

    def breeder(self, game: Game, role: str, run_settings: FuzzyRunSettings) -> FuzzyBreeder:
        return FuzzyBreeder(self.design(game, role), run_settings)
