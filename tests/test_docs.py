import re
from pathlib import Path

import pytest

import push_gp
from docs.tables import refreshed
from sandbox.teams import read_team
from tests.helpers import HAS_VIEWER

ROOT = Path(__file__).parents[1]
PATHS = {page.name: page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
PAGES = {name: page.read_text("utf-8") for name, page in PATHS.items()}


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def prose(text):
    return re.sub("```.*?```", "", text, flags=re.DOTALL)


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall("^#+ (.*)", prose(path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_and_their_anchors_resolve(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"\s]+)', prose(PAGES[page])):
        file, _, anchor = link.partition("#")
        target = PATHS[page].parent / (file or page)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_links_to_every_page():
    pages = [f"(docs/{page.name})" for page in ROOT.glob("docs/*.md")]
    assert [page for page in pages if page not in PAGES["README.md"]] == []


@pytest.mark.parametrize("page", ["tag.md", "arena.md"])
def test_the_games_pages_have_the_same_headings(page):
    assert re.findall("\n## .*", PAGES[page]) == re.findall("\n## .*", PAGES["quidditch.md"])


@pytest.mark.parametrize("page", PAGES)
def test_reference_tables_are_current(page):
    assert refreshed(PAGES[page]) == PAGES[page], "run: make docs"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_examples_run_and_hold_their_assertions(page, tmp_path, monkeypatch):
    if page == "watching.md" and not HAS_VIEWER:
        pytest.skip("Panda3D has no build for this Python")
    monkeypatch.chdir(tmp_path)
    code = ""
    for block in [*blocks(page, "toml"), *blocks(page, "python")]:
        if named := re.match(r"# (\w+\.(py|toml))\n", block):  # a file that the examples use
            Path(named[1]).write_text(block)
        elif block in blocks(page, "python"):
            code += block
    assert "assert " in code
    exec(code, {})


def test_the_example_team_file_is_valid(tmp_path):
    (tmp_path / "team.toml").write_text(blocks("teams.md", "toml")[0])
    assert read_team(tmp_path / "team.toml").side == "players"


def test_every_standard_instruction_is_documented():
    words = set(re.split(r"[\s`]+", PAGES["push.md"]))
    assert [n for n in push_gp.STANDARD.instructions if not {n, n.split(".")[1]} & words] == []
