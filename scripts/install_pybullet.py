"""Install PyBullet into the running Python's environment, compiling it if there is no wheel.

Run it before `pip install .`, which would compile PyBullet without checking for a compiler and
with whatever optimisation level this Python was built with.
"""

import configparser
import os
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path

SETUP_FILE = Path(__file__).resolve().parents[1] / "setup.cfg"

# -O3 is what the published wheels use; Debian's and conda-forge's Pythons default to -O2. Fused
# multiply-add instructions would make results depend on the processor and on -march.
COMPILER_FLAGS = ("-O3", "-g0", "-ffp-contract=off")
# The bundled zlib defines `fdopen` as NULL on macOS unless it is already a macro, which breaks
# the SDK's stdio.h: https://github.com/bulletphysics/bullet3/issues/4712
MACOS_FLAGS = ("-Dfdopen=fdopen",)

_TOOLCHAIN_ADVICE = """\
Install a C++ compiler and this Python's headers, or name the compilers in CC and CXX:
  Debian, Ubuntu: apt install g++ python{version}-dev
  Fedora, RHEL:   dnf install gcc-c++ python{version}-devel
  macOS:          xcode-select --install"""


def install_pybullet() -> int:
    """Install PyBullet and return the exit status."""
    options = read_setup_options()
    version = sysconfig.get_python_version()
    minimum_version = options["python_requires"].removeprefix(">=")
    if sys.version_info < tuple(map(int, minimum_version.split("."))):
        print(f"Evopitch needs Python {minimum_version} or later, not {version}.", file=sys.stderr)
        return 1
    requirements = options["install_requires"].splitlines()
    requirement = next(line for line in requirements if line.startswith("pybullet"))
    if run_pip("install", "--only-binary=pybullet", requirement, capture=True).returncode == 0:
        return 0  # it is installed already, or the index has a wheel
    if not is_wheel_cached():
        if error := find_toolchain_error():
            print(
                f"PyBullet has no wheel for Python {version} and must be compiled, but {error}",
                _TOOLCHAIN_ADVICE.format(version=version),
                sep="\n",
                file=sys.stderr,
            )
            return 1
        print(
            f"Compiling PyBullet, which has no wheel for Python {version}. This takes a few"
            " minutes. It happens once, since pip caches the result.",
            flush=True,
        )
        if sys.platform == "darwin":
            print("The macOS build uses a published workaround, and is untried.", flush=True)
    return run_pip("install", "--quiet", requirement).returncode


def read_setup_options() -> Mapping[str, str]:
    """Return the `options` section of setup.cfg."""
    setup = configparser.ConfigParser()
    setup.read(SETUP_FILE, "utf-8")
    return setup["options"]


def is_wheel_cached() -> bool:
    """Return whether pip's cache has a PyBullet wheel for this Python version and platform."""
    abi = f"cp{sysconfig.get_config_var('py_version_nodot')}{getattr(sys, 'abiflags', '')}"
    architecture = sysconfig.get_platform().rpartition("-")[2]
    paths = run_pip("cache", "list", "pybullet", "--format=abspath", capture=True).stdout
    return any(
        f"-{abi}-" in path and path.endswith(f"{architecture}.whl") for path in paths.split()
    )


def find_toolchain_error() -> str | None:
    """Return why the compilers that pip would use cannot build an extension, or None."""
    include_options = [f"-I{sysconfig.get_path(name)}" for name in ("include", "platinclude")]
    for variable, language, header in (("CC", "c", "stdio.h"), ("CXX", "c++", "string")):
        compiler = shlex.split(os.environ.get(variable) or sysconfig.get_config_var(variable) or "")
        if not compiler:  # on Windows, setuptools finds the compiler
            continue
        try:
            result = subprocess.run(
                [*compiler, *include_options, "-fsyntax-only", "-x", language, "-"],
                input=f"#include <Python.h>\n#include <{header}>\n",
                capture_output=True,
                text=True,
                errors="replace",
            )
        except OSError as error:
            return f"the compiler {variable}={compiler[0]} cannot be run: {error.strerror}."
        if result.returncode:
            return f"the compiler {variable}={compiler[0]} failed a test:\n{result.stderr.rstrip()}"
    return None


def get_build_environment(environment: Mapping[str, str], platform: str) -> dict[str, str]:
    """Return `environment` with the compiler flags for `platform`, a value of `sys.platform`.

    setuptools appends CPPFLAGS to Python's own flags. CFLAGS and CXXFLAGS would replace them.
    """
    flags = [*COMPILER_FLAGS, *(MACOS_FLAGS if platform == "darwin" else ())]
    return {**environment, "CPPFLAGS": " ".join([environment.get("CPPFLAGS", ""), *flags]).strip()}


def run_pip(*arguments: str, capture: bool = False) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, "-m", "pip", *arguments],
        env=get_build_environment(os.environ, sys.platform),
        capture_output=capture,
        text=True,
        errors="replace",
    )


if __name__ == "__main__":
    sys.exit(install_pybullet())
