"""Push 3 with a VECTOR type, on a compiled machine, with the operators that evolve it."""

from push_gp.limits import Limits
from push_gp.machine import Job, Machine, Prelude
from push_gp.program import ParseError, Program
from push_gp.random_code import RandomCode
from push_gp.running import Result, parse, run
from push_gp.simplification import simplify
from push_gp.state import Atom
from push_gp.variation import aligned_crossover, crossover, jitter, mutate, umad
from push_gp.vocabulary import CONSTANTS, STANDARD, Port, Vocabulary

__all__ = [
    "CONSTANTS",
    "STANDARD",
    "Atom",
    "Job",
    "Limits",
    "Machine",
    "ParseError",
    "Port",
    "Prelude",
    "Program",
    "RandomCode",
    "Result",
    "Vocabulary",
    "aligned_crossover",
    "crossover",
    "jitter",
    "mutate",
    "parse",
    "run",
    "simplify",
    "umad",
]
