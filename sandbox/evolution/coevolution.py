"""What all the generations of a run have in common, and how each is bred."""

from collections.abc import Mapping, Sequence

from sandbox.config import Config
from sandbox.evolution.breeding import Birth, Child, Individual, breed, checked
from sandbox.evolution.classes import ClassViews, combined
from sandbox.evolution.fitness import breeding_stock
from sandbox.evolution.generation import Generation, Populations
from sandbox.evolution.islands import immigrants, islands
from sandbox.evolution.toolbox import Algorithm, make_toolbox
from sandbox.evolution.variation import blank_team, parts_of
from sandbox.game import Game
from sandbox.match import Fixture
from sandbox.seeds import derive_seed, seeded_globally
from sandbox.teams import Team

type Brood = Mapping[str, Sequence[Child]]  # by side


class Coevolution:
    def __init__(self, game: Game, config: Config, algorithm: Algorithm | None = None) -> None:
        self.game, self.config = game, config
        self._rules = config.part(game.settings)
        self._levels = game.levels(self._rules, True)
        self.agents = game.agents(self._rules)
        self.class_views = ClassViews(game, self.agents)
        self.toolbox = make_toolbox(game, config, algorithm)
        self.islands = islands(config)
        self.parts = {name: parts_of(game, side, config) for name, side in game.sides.items()}
        self._blanks = {side: blank_team(game, side, config) for side in game.sides}

    def seed(self, generation: int, *place: str | int) -> int:
        """Every draw of a run is from a seed that is named for its place."""
        return derive_seed(self.config.seed, "generation", generation, *place)

    def sample(self, address: str) -> Fixture:
        """A fixture like those of the run, with random teams, of the game at that address."""
        with seeded_globally(0):
            teams = {side: [self._random_team(side)] for side in self.game.sides}
        seated = tuple(teams[seat.side.name] for seat in self.game.seats)
        seed, seconds = self.seed(0, "match", 0), self.config.schedule.seconds(0)
        return Fixture(address, self._rules, seated, seed, seconds, self._levels)

    def first_brood(self, founders: Populations) -> Brood:
        """Random teams; or for a side that has founders, those and mutants of them."""
        brood, size = {}, self.config.evolution.population
        for side in self.game.sides:
            with seeded_globally(self.seed(0, "breed", side)):
                if given := founders.get(side):
                    brood[side] = self._founded(given)
                else:
                    brood[side] = [(self._random_team(side), Birth("random")) for _ in range(size)]
        return brood

    def offspring(self, parents: Generation) -> Brood:
        brood = dict[str, list[Child]]()
        for side in self.game.sides:
            brood[side] = []
            judged = {r: parents.individuals(side, r) for r in parents.classes.get(side, [""])}
            with seeded_globally(self.seed(parents.number + 1, "breed", side)):
                for number, island in enumerate(self.islands):
                    arrivals = immigrants(parents, side, self.islands[number - 1], self.config)
                    natives = {
                        role: each[island.start : island.stop] for role, each in judged.items()
                    }
                    brood[side] += self._bred(side, natives, len(island) - len(arrivals)) + arrivals
        return brood

    def _bred(
        self, side: str, judged: Mapping[str, Sequence[Individual]], count: int
    ) -> list[Child]:
        """From whole teams, under the role "", or from each class. Births are the first class's."""
        evolution, parts, children = self.config.evolution, self.parts[side], {}
        for role, each in judged.items():
            fitness = [individual.fitness.values[0] for individual in each]
            stock = [each[i] for i in breeding_stock(fitness, evolution)]
            names = [name for name, part in parts.items() if role in ("", part.role)]
            children[role] = breed(self.toolbox, stock, evolution, count, self._blanks[side], names)
        if "" in children:
            return children[""]
        bred = []
        for row in zip(*children.values(), strict=True):
            teams, births = zip(*row, strict=True)
            bred.append((combined(dict(zip(children, teams, strict=True)), parts), births[0]))
        return bred

    def _random_team(self, side: str) -> Team:
        return checked(self.toolbox.team(side), self._blanks[side], "a new team")

    def _founded(self, founders: Sequence[Team]) -> list[Child]:
        """A whole population keeps its order, and so its islands. Fewer are spread among them."""
        size, count = self.config.evolution.population, len(self.islands)
        blank = self._blanks[founders[0].side]
        founders = [checked(team, blank, "a founder") for team in founders]
        children = [(team, Birth("founder")) for team in founders]
        for place in range(len(founders), size):
            parent = founders[place % len(founders)]
            mutant = checked(self.toolbox.mutate(parent), blank, "mutation")
            children.append((mutant, Birth("mutation")))
        if len(founders) == size:
            return children
        return [child for island in range(count) for child in children[island::count]]
