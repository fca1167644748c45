import functools
import os
import subprocess
import sys

import numba
import numpy as np

from push_gp.jit import KernelMethod, bound, helper, kernel

MAIN = """
from push_gp.jit import kernel
from toy.part import answer

@kernel
def ask():
    return answer()
"""
PART = """
from push_gp.jit import inline

@inline
def answer():
    return {}
"""
RACE = """
import multiprocessing, os
import numpy as np
from push_gp import code_cache
from push_gp.jit import kernel

@kernel
def width(array):
    return array.itemsize

def race():
    context, dumps = multiprocessing.get_context("fork"), code_cache.dumps
    together = context.Barrier(4)
    code_cache.dumps = lambda code: (together.wait(60), dumps(code))[1]

    def say(kind):
        os.write(1, b"%d %d\\n" % (width(np.zeros(1, kind)), len(width.stats.cache_hits)))

    for kind in ("i1", "i2", "i4", "i8"):
        context.Process(target=say, args=(kind,)).start()
"""


def ask(folder, cache, answer):
    """A new process's answer, and how often it found the kernel in the cache."""
    (folder / "toy").mkdir(exist_ok=True)
    for name, text in {"main.py": MAIN, "part.py": PART.format(answer)}.items():
        if name == "part.py" or not (folder / "toy" / name).exists():
            (folder / "toy" / name).write_text(text)
    script = "from toy.main import ask; print(ask(), len(ask.stats.cache_hits))"
    environment = os.environ | {"EVOPITCH_CACHE": str(cache)}
    command = [sys.executable, "-B", "-c", script]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).split()


def test_the_cache_serves_until_a_callee_in_another_file_changes(tmp_path):
    answers = [ask(tmp_path, tmp_path / "cache", answer) for answer in (1, 1, 2)]
    assert answers == [["1", "0"], ["1", "1"], ["2", "0"]]


def test_a_cache_that_cannot_be_written_does_not_stop_the_program(tmp_path):
    (tmp_path / "file").touch()
    assert ask(tmp_path, tmp_path / "file" / "cache", 3) == ["3", "0"]


def test_many_processes_fill_one_cache_at_once_and_write_nothing_beside_the_code(tmp_path):
    """Each compiles for another type of argument, and saves it at the same moment."""
    (install := tmp_path / "install").mkdir()
    (install / "toy.py").write_text(RACE)
    environment = os.environ | {"EVOPITCH_CACHE": str(tmp_path / "cache")}
    for cached in (0, 1):
        command = [sys.executable, "-B", "-c", "import toy; toy.race()"]
        said = subprocess.check_output(
            command, cwd=install, env=environment, text=True, timeout=120
        )
        assert sorted(said.splitlines()) == [f"{size} {cached}" for size in (1, 2, 4, 8)]
    assert [path.name for path in install.iterdir()] == ["toy.py"]


@kernel
def second_plus(array, more):
    return array[1] + more


def test_a_bound_kernel_gets_the_code_for_its_arrays_type_and_layout():
    whole = np.arange(6.0)
    arrays = [whole, whole[::2], whole[::-1], whole.astype("i2"), (0, 3), (0.5, 0.5)]
    found = [bound(second_plus, array, then=[0])(10) for array in arrays]
    assert found == [11, 12, 14, 11, 13, 10.5]


def test_binding_keeps_the_arguments_of_a_partial_and_takes_plain_functions():
    assert bound(functools.partial(second_plus, np.arange(2.0)), 5)() == 6
    assert bound(functools.partial(sorted, reverse=True), [1, 2])() == [2, 1]


def test_a_kernel_method_can_be_overridden_and_extended():
    class Rules:
        state, referee = np.arange(2.0), KernelMethod(second_plus)

    class Variant(Rules):
        def referee(self, more):
            return super().referee(more) - 2 * Rules.referee(self, more)

    assert [bound(rules.referee, 2)() for rules in (Rules(), Variant())] == [3, -3]


def test_a_callee_is_compiled_once_for_all_the_constants_that_it_is_passed():
    @helper
    def signed(number, negative):
        return -number if negative else number

    total = numba.njit(lambda n: signed(1, True) + signed(20, False) + signed(n, n < 0))
    assert total(300) == 319
    assert len(signed.signatures) == 1


def test_a_callee_may_still_index_a_mixed_tuple_by_a_constant():
    pick = helper(lambda items, index: items[index])
    assert numba.njit(lambda: (pick((1, 2.5), 0), pick((1, 2.5), 1)))() == (1, 2.5)
