"""The settings of NEAT."""

from typing import Annotated

from pydantic import Field

from sandbox.brains.neat.genome import MAX_LINKS, MAX_NEURONS, MAX_WEIGHT
from sandbox.settings import Section

_Share = Annotated[float, Field(ge=0, le=1)]


class NeatSettings(Section):
    """A network needs nothing but its links in order to play."""


class NeatRunSettings(NeatSettings):
    neurons: int = Field(40, ge=0, le=MAX_NEURONS)
    """The most hidden neurons that breeding gives a network."""
    links: int = Field(200, ge=1, le=MAX_LINKS)
    """The most links."""
    initial_links: int = Field(2, ge=0, le=100)
    """The most random links that steer a network of generation 0, beside its object of interest."""
    weight_rate: _Share = 0.5
    """The chance that a mutation changes each weight."""
    weight_step: float = Field(0.4, ge=0, le=MAX_WEIGHT)
    """The standard deviation of such a change."""
    add_vector_link: _Share = 0.4
    """The chance that a mutation links a vector sense to a vector action."""
    add_link: _Share = 0.6
    """The chance that it adds a link that carries one number."""
    add_neuron: _Share = 0.15
    """The chance that it splits such a link with a new neuron."""
    remove_link: _Share = 0.25
    """The chance that it removes a link."""
    species: int = Field(5, ge=1, le=100)
    """The most species in a generation; 1 turns fitness sharing off."""
    species_radius: _Share = 0.6
    """How far a team may be from its species' best: 0 is identical, 1 shares no link."""
