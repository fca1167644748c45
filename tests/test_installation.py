"""Finding a Python and installing PyBullet, with pip and the interpreters replaced by fakes."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts import install_pybullet

ROOT = Path(__file__).parents[1]
ABI = f"cp{sys.version_info.major}{sys.version_info.minor}"
PLATFORM = sysconfig.get_platform().replace("-", "_").replace(".", "_")


@pytest.fixture
def pip(monkeypatch):
    """Replaces pip, and prints a line for each install that may compile."""

    class FakePip:
        has_wheel, cache_listing = False, ""

        def __init__(self):
            self.requirements = []

        def __call__(self, *arguments, capture=False):
            if "--only-binary=pybullet" in arguments:
                return subprocess.CompletedProcess(arguments, 0 if self.has_wheel else 1)
            if arguments[0] == "install":
                print("pip install")
                self.requirements.append(arguments[-1])
            return subprocess.CompletedProcess(arguments, 0, self.cache_listing)

    monkeypatch.setattr(install_pybullet, "run_pip", FakePip())
    return install_pybullet.run_pip


def test_nothing_is_installed_into_an_old_python(pip, capsys, monkeypatch):
    monkeypatch.setattr(
        install_pybullet, "sys", SimpleNamespace(version_info=(3, 13), stderr=sys.stderr)
    )
    assert install_pybullet.install_pybullet() == 1
    assert "needs Python 3.14 or later" in capsys.readouterr().err and pip.requirements == []


def test_compiling_is_announced_before_it_starts(pip, capsys):
    pip.cache_listing = f"/cache/pybullet-3.2.7-cp311-cp311-{PLATFORM}.whl"
    assert install_pybullet.install_pybullet() == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("Compiling PyBullet") and lines[-1] == "pip install"
    assert pip.requirements[0].startswith("pybullet>=")


@pytest.mark.parametrize(
    ("variable", "compiler", "message"),
    [
        ("CC", "no-such-compiler", "CC=no-such-compiler cannot be run"),
        ("CXX", "no-such-compiler", "CXX=no-such-compiler cannot be run"),
        ("CXX", "c++ -nostdinc", "CXX=c++ failed a test"),
    ],
)
def test_a_missing_compiler_or_header_stops_the_install(
    pip, capsys, monkeypatch, variable, compiler, message
):
    monkeypatch.setenv(variable, compiler)
    assert install_pybullet.install_pybullet() == 1
    output, errors = capsys.readouterr()
    assert output == "" and message in errors and "apt install g++" in errors


@pytest.mark.parametrize(("has_wheel", "expected"), [(True, ""), (False, "pip install\n")])
def test_a_published_or_cached_wheel_needs_no_compiler(
    pip, capsys, monkeypatch, has_wheel, expected
):
    monkeypatch.setenv("CC", "no-such-compiler")
    pip.has_wheel = has_wheel
    pip.cache_listing = f"/my cache/pybullet-3.2.7-{ABI}-{ABI}-{PLATFORM}.whl\n"
    assert install_pybullet.install_pybullet() == 0
    assert capsys.readouterr() == (expected, "")


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_compiler_flags_are_added_to_the_users(platform):
    environment = install_pybullet.get_build_environment({"CPPFLAGS": "-I/site"}, platform)
    flags = environment.pop("CPPFLAGS").split()
    assert environment == {} and flags[0] == "-I/site" and "-O3" in flags
    assert ("-Dfdopen=fdopen" in flags) == (platform == "darwin")


def install_fake_python(path, minor_version, guard=""):
    """Create an interpreter at `path` that reports version 3.`minor_version`, after `guard`."""
    prelude = f"import sys; sys.version_info = (3, {minor_version}, 0); sys.executable = '{path}'"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\n{guard}\nexec "{sys.executable}" -S -c "{prelude}; $2"\n')
    path.chmod(0o700)


@pytest.fixture
def run_make(tmp_path):
    """Runs make in a copy of the build files, with only `tmp_path`/bin on PATH."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("Makefile", ".python-version", "setup.cfg"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "bin").mkdir()
    for name in ("make", "sh", "tr", "dirname", "date", "mv"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))

    def run_command(*arguments):
        options = {"cwd": tmp_path, "env": {"PATH": str(tmp_path / "bin")}, "text": True}
        return subprocess.run(["make", *arguments], capture_output=True, **options)

    return run_command


@pytest.mark.parametrize(
    ("minor_versions", "expected"),
    [
        ({"python3": 15, "python3.14": 14}, "python3.14"),
        ({"python3.15": 15, "python": 14}, "python"),
        ({"python3": 11, "python3.15": 15}, "python3.15"),
        ({"python3": 16}, "python3"),
    ],
)
def test_make_prefers_the_python_that_has_a_viewer(run_make, tmp_path, minor_versions, expected):
    for name, minor_version in minor_versions.items():
        install_fake_python(tmp_path / "bin" / name, minor_version)
    plan = run_make("--dry-run", "demo").stdout
    assert f'"{tmp_path / "bin" / expected}" -m venv' in plan
    assert ("The viewer needs Python 3.14" in plan) == (minor_versions[expected] != 14)


def test_make_finds_a_python_that_pyenv_hides_in_the_project(run_make, tmp_path):
    install_fake_python(tmp_path / "bin/python3", 15, guard="[ -e .python-version ] && exit 1")
    assert f'"{tmp_path / "bin/python3"}" -m venv' in run_make("--dry-run", "install").stdout


def test_make_refuses_an_old_python(run_make, tmp_path):
    install_fake_python(tmp_path / "bin/python3", 13)
    for arguments in ([], ["PYTHON=python3"]):
        result = run_make("install", *arguments)
        assert result.returncode and "needs Python 3.14 or later" in result.stderr
    assert not (tmp_path / ".venv").exists()


def test_make_keeps_an_environment_of_another_python(run_make, tmp_path):
    install_fake_python(tmp_path / "bin/python3", 14)
    install_fake_python(tmp_path / ".venv/bin/python", 11)
    (tmp_path / ".venv/pyvenv.cfg").write_text("version = 3.11.7")
    output = run_make("install").stdout
    [backup] = tmp_path.glob(".venv-*")
    assert backup.name in output and (backup / "pyvenv.cfg").read_text() == "version = 3.11.7"
