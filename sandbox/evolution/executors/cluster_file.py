"""The file that says which batch jobs to start, and where their cluster may listen."""

import ipaddress
import os.path
import re
import socket
import sys
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, field_validator

from sandbox.errors import InputError
from sandbox.files import check_format, read_toml
from sandbox.settings import Layer, Section, resolve

FORMAT = 1

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_DIRECTIVE_PREFIX = re.compile(r"^\s*#(?:SBATCH|PBS|BSUB|\$)\s+")
_SPECIAL_IN_DIRECTIVES = re.compile(r"""[\x00-\x1f\x7f"'`\\%$#]""")


class ClusterFile(Section):
    system: Literal["slurm", "pbs", "sge", "lsf"] = "slurm"
    jobs: int = Field(1, ge=1, le=1000)
    cores: int = Field(1, ge=1, le=1024)
    memory_gb: float = Field(1.0, ge=0.1, le=1024)  # for each core
    minutes: int = Field(60, ge=1, le=1_000_000)
    queue: str = ""
    account: str = ""
    interface: str = ""
    host: str = ""
    port: int = Field(0, ge=0, le=65535)
    tls: bool = True
    folder: str = "cluster-jobs"
    python: str = sys.executable
    directives: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()
    setup: tuple[str, ...] = ()

    @property
    def protocol(self) -> str:
        return "tls" if self.tls else "tcp"

    @field_validator("system", mode="before")
    @classmethod
    def _any_letter_case(cls, value: object) -> str:
        return str(value).strip().lower()

    @field_validator("queue", "account", "interface", "host")
    @classmethod
    def _is_a_word(cls, text: str) -> str:
        if not re.fullmatch(r"(\w[\w.,:@+/-]*)?", text.strip()):
            raise ValueError("should be a name of letters, digits and . , : @ + / - _")
        return text.strip()

    @field_validator("directives", "omit", "setup", mode="before")
    @classmethod
    def _is_a_list(cls, value: Any) -> Any:
        if not isinstance(value, str | list | tuple):
            raise ValueError("should be a list of texts")
        return [value] if isinstance(value, str) else value

    @field_validator("python", "folder", "directives", "omit")
    @classmethod
    def _is_one_line(cls, value: Any) -> Any:
        """A second line in a job's header would be run by the shell."""
        for text in [value] if isinstance(value, str) else value:
            if _CONTROL.search(text) or not text.strip():
                raise ValueError("should be one line of text")
        return value

    @field_validator("directives")
    @classmethod
    def _remove_prefixes(cls, directives: tuple[str, ...]) -> tuple[str, ...]:
        """Accept lines copied from a job script, since the prefix is added to each."""
        return tuple(_DIRECTIVE_PREFIX.sub("", directive) for directive in directives)


def read_cluster_file(path: Path) -> ClusterFile:
    """Its `folder` is made absolute, from the file's own, and its `host` is filled in."""
    values = read_toml(path)
    check_format(values.pop("format", FORMAT), FORMAT, path)
    file = resolve(ClusterFile, [Layer(path, values)])
    if not file.interface and not file.host:
        examples = 'interface = "ib0" or host = "login1"'
        raise InputError(f"{path}: say where to listen, with a line such as {examples}")
    folder = os.path.abspath(path.parent / os.path.expanduser(file.folder))
    if special := _SPECIAL_IN_DIRECTIVES.search(folder):
        raise InputError(f"{path}: folder: batch systems misread the {special[0]!r} in {folder}")
    found = {"folder": folder, "python": os.path.expanduser(file.python), "host": _host(file, path)}
    return file.model_copy(update=found)


def _host(file: ClusterFile, path: Path) -> str:
    """The scheduler's IP address."""
    from distributed.utils import get_ip_interface

    if ":" in file.host:
        advice = "expected an IPv4 address or a name; a port goes in `port`"
        raise InputError(f"{path}: host = {file.host!r}: {advice}")
    key = "host" if file.host else "interface"
    try:
        host = socket.gethostbyname(file.host) if file.host else get_ip_interface(file.interface)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {key} = {getattr(file, key)!r}: {error}") from None
    if ipaddress.ip_address(host).is_unspecified:
        raise InputError(f"{path}: host = {file.host!r}: name one address of this machine")
    return host
