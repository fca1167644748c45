"""Behaviour networks: modules that gather activation, after Maes and the ChicuxBot thesis."""

from sandbox.brains.arbiter import ArbiterKind
from sandbox.brains.network.breeder import NetworkBreeder, NetworkRunSettings
from sandbox.brains.network.network import Network
from sandbox.brains.network.reading import read_network
from sandbox.game import Game
from sandbox.settings import Section

__all__ = ["Network", "NetworkBreeder", "NetworkKind", "NetworkRunSettings"]


class NetworkKind(ArbiterKind[Network]):
    name = "network"
    table = "networks"
    run_settings: type[Section] = NetworkRunSettings

    def read(self, game: Game, value: object) -> Network:
        return read_network(game, value)

    def starter(self, sense: str, action: str) -> str:
        return f"""
            algorithm chicuxbot
            state ready when always
            module follow
              threshold ?
              link ready ?
              does {sense} {action}
        """

    def breeder(self, game: Game, role: str, run_settings: NetworkRunSettings) -> NetworkBreeder:
        return NetworkBreeder(self.design(game, role), run_settings)
