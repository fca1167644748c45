"""Shell scripts on PATH that replace a batch system's commands."""

import os
import shlex


class FakeCommands:
    def __init__(self, directory, monkeypatch):
        self.directory = directory
        directory.mkdir()
        monkeypatch.setenv("PATH", f"{directory}{os.pathsep}{os.environ['PATH']}")

    def create_command(self, name, body=""):
        """Create the command `name`, which logs its arguments and runs `body` in `directory`."""
        path = self.directory / name
        prologue = f'cd {shlex.quote(str(self.directory))}\necho "$*" >> {name}.calls'
        path.write_text(f"#!/bin/sh\n{prologue}\n{body}\n")
        path.chmod(0o700)

    def read_calls(self, name):
        """Return the arguments of each call of the command `name`."""
        path = self.directory / f"{name}.calls"
        return path.read_text().splitlines() if path.exists() else []
