"""Coevolution: pools, breeding, the workers that play the games, and the run folder."""
