import shlex
import sys

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

import sandbox
from sandbox.cli.app import main

# No deadline: the first example of a test may wait for the compiler.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _same_examples_in_any_order():
    """Hypothesis draws on constants from the modules loaded so far, which earlier tests add to."""
    with pytest.MonkeyPatch.context() as patch:
        if scan := getattr(providers, "_get_local_constants", None):  # private, and not pinned
            constants = scan()
            patch.setattr(providers, "_get_local_constants", lambda: constants)
        yield


@pytest.fixture(scope="session", autouse=True)
def _own_list_of_trusted_files(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVOPITCH_TRUSTED", str(tmp_path_factory.mktemp("trusted")))
        yield


@pytest.fixture(scope="session")
def smoke_run(tmp_path_factory):
    """A finished run of three generations. Tests must not change it."""
    out = tmp_path_factory.mktemp("smoke") / "run"
    return sandbox.evolve("quidditch", preset="smoke", seed=7, out=out, workers=1)


@pytest.fixture
def evopitch(capsys, monkeypatch, tmp_path):
    """Run a command line in this process, for its exit status, output and errors."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["evopitch", *shlex.split(line)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    # Otherwise the notice would be among the errors of whichever test was the first to compile.
    monkeypatch.setattr("sandbox.cli.compiling._CompileNotice.said", True)
    monkeypatch.chdir(tmp_path)
    return run
