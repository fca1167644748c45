import configparser
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

import sandbox
from sandbox.viewer.extra import VIEWER_PYTHON_VERSION, require_viewer

ROOT = Path(__file__).parents[1]
PACKAGES = ("games", "push_gp", "sandbox", "worlds")
SETUP = configparser.ConfigParser()
SETUP.read(ROOT / "setup.cfg")


def contents(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    return {path.relative_to(folder) for path in found if path.is_file()}


def test_a_build_has_every_file_of_the_packages(tmp_path):
    """`build_py` lays out what a wheel holds, and unlike `bdist_wheel` is in every setuptools."""
    source, built = tmp_path / "source", tmp_path / "built"
    for package in PACKAGES:
        ignored = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(ROOT / package, source / package, ignore=ignored)
    for name in ("setup.cfg", "README.md"):
        shutil.copy(ROOT / name, source)
    setup = [sys.executable, "-B", "-c", "import setuptools; setuptools.setup()"]
    subprocess.run([*setup, "-q", "build_py", "--build-lib", built], cwd=source, check=True)
    assert contents(built) == contents(source)
    assert {Path(package, "py.typed") for package in PACKAGES} <= contents(built)


def test_every_file_requires_the_same_python_version():
    version = (ROOT / ".python-version").read_text().strip()
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]
    assert SETUP["options"]["python_requires"] == f">={version}"
    assert tools["mypy"]["python_version"] == version
    assert tools["ruff"]["target-version"] == "py" + version.replace(".", "")
    assert ".".join(map(str, VIEWER_PYTHON_VERSION)) == version


@pytest.mark.parametrize(("python_version", "expected"), [("3.14", True), ("3.15", False)])
def test_panda3d_is_required_only_where_it_has_a_build(python_version, expected):
    requirements = map(Requirement, SETUP["options.extras_require"]["viewer"].strip().splitlines())
    [panda3d] = (requirement for requirement in requirements if requirement.name == "panda3d")
    assert panda3d.marker.evaluate({"python_version": python_version}) == expected


@pytest.mark.parametrize(
    ("version_info", "message"),
    [((3, 14, 8), r"needs the extra evopitch\[viewer\]"), ((3, 15, 1), r"needs Python 3\.14")],
)
def test_a_missing_viewer_is_explained(monkeypatch, version_info, message):
    monkeypatch.setitem(sys.modules, "panda3d", None)
    monkeypatch.setattr("sandbox.viewer.extra.sys", SimpleNamespace(version_info=version_info))
    with pytest.raises(sandbox.InputError, match=message):
        require_viewer()


def test_the_version_is_that_of_the_package_and_the_changelog(evopitch):
    version = SETUP["metadata"]["version"]
    assert sandbox.__version__ == version
    assert evopitch("--version") == (0, f"evopitch {version}\n", "")
    assert (ROOT / "CHANGELOG.md").read_text("utf-8").startswith(f"# Changelog\n\n## {version}\n")
