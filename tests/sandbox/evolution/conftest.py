import pytest

from tests.sandbox.evolution.fake_commands import FakeCommands


@pytest.fixture
def commands(tmp_path, monkeypatch):
    return FakeCommands(tmp_path / "commands", monkeypatch)


@pytest.fixture
def write_cluster_file(tmp_path):
    def write_lines(*lines):
        (tmp_path / "cluster.toml").write_text("\n".join(['host = "127.0.0.1"', *lines]))
        return tmp_path / "cluster.toml"

    return write_lines
