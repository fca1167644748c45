import subprocess
import sys
from pathlib import Path

import push_gp

EXAMPLE = Path(__file__).parents[1] / "examples" / "regression.py"
ALONE = """
import runpy, sys
sys.modules.update(sandbox=None, worlds=None, games=None)  # so that importing one fails
runpy.run_path(sys.argv.pop(), run_name="__main__")
"""


def test_push_gp_and_deap_alone_solve_a_regression():
    command = [sys.executable, "-c", ALONE, EXAMPLE]
    words = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    program = words.splitlines()[0].split()
    for x in (-7.0, 0.5, 12.0):
        text = " ".join(str(x) if word == "x" else word for word in program)
        assert abs(push_gp.run(text).float[-1] - (x**3 - 2 * x**2 - x)) < 1e-6
