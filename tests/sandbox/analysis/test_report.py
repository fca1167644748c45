import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest

import sandbox
from sandbox.analysis import charts, heat, panels
from sandbox.analysis.heat_maps import density
from sandbox.analysis.study import read_run
from sandbox.analysis.verdict import Record, conclude
from sandbox.series import arrange
from tests.helpers import QUIDDITCH, files_in

STORED = Path(__file__).parents[2] / "stored"
QUICK = {"games": 2, "seconds": 1, "workers": 1}
ODD_NAME = "<b id=odd>&amp; $\\frac$ {{ 7*7 }} 走"
WON, LEVEL, LOST = Record("", 25, 0, 5), Record("", 17, 0, 13), Record("", 5, 0, 25)


@pytest.fixture(scope="module", autouse=True)
def few_games():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sandbox.analysis.verdict._MOST_GAMES", 8)
        patch.setattr("sandbox.analysis.heat._MOST_GAMES", 2)
        yield


@pytest.fixture
def run(smoke_run, tmp_path):
    return shutil.copytree(smoke_run.path, tmp_path / "run")


@pytest.fixture(scope="module")
def page(smoke_run, tmp_path_factory):
    """On runs of two games, among them old ones and one with an odd name."""
    folder = tmp_path_factory.mktemp("report")
    odd = shutil.copytree(smoke_run.path, folder / ODD_NAME)
    runs = odd, STORED / "format-1", STORED / "format-1-tag-neat"
    return sandbox.report(*runs, out=folder / "report.html", **QUICK).path


@pytest.fixture
def no_pictures(monkeypatch):
    """They are most of a small report's time."""
    monkeypatch.setattr(panels, "chart", lambda *_: "")
    monkeypatch.setattr("sandbox.analysis.reporting.heat_map", lambda *_: "")


def test_a_report_has_every_part(page, smoke_run):
    text = page.read_text("utf-8")
    for part in ["figure 2", "figure 3", "Program size of runners", "Positions of snitch"]:
        assert part in text
    assert "Run against run" in text and "evolution.population" in text
    assert text.count("Too early to tell") == 3
    assert smoke_run.champion("balls").written_genomes()["snitch"].split()[-2] in text


def test_a_report_refers_to_nothing_outside_itself(page):
    text = page.read_text("utf-8")
    assert set(re.findall(r'(?:src|href)="(.{5})', text)) == {"data:"}
    assert not re.search(r"url\(|@import|<script|<link", text)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_browser_shows_every_picture_and_an_odd_name_as_text(page, tmp_path):
    probe = """<script>onload = () => document.body.dataset.seen = [
        document.images.length, [...document.images].filter(image => image.naturalWidth).length,
        document.querySelectorAll("#odd").length, document.documentElement.scrollWidth - innerWidth,
        document.querySelector(".run").textContent.split("/").pop()].map(encodeURIComponent)
        </script>"""
    probed = tmp_path / "probed.html"
    # Before the page's policy, which forbids scripts.
    probed.write_text(
        page.read_text("utf-8").replace('<meta name="viewport"', f'{probe}<meta name="viewport"'),
        "utf-8",
    )
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update", "--dump-dom"]
    flags += [f"--user-data-dir={tmp_path / 'profile'}"] + ["--no-sandbox"] * (os.getuid() == 0)
    shown = subprocess.run(
        ["chromium", *flags, probed.as_uri()], capture_output=True, check=True, timeout=120
    )
    seen = re.search('data-seen="(.*?)"', shown.stdout.decode())[1].split(",")
    pictures, drawn, injected, overflow = map(int, seen[:4])
    assert drawn == pictures > 20 and injected == 0 and overflow <= 0
    assert unquote(seen[4]) == ODD_NAME


def test_a_report_is_the_same_with_any_workers_and_leaves_the_run_alone(tmp_path):
    run, before = STORED / "format-1-tag-neat", files_in(STORED)
    one, two = (
        sandbox.report(run, out=tmp_path / "r.html", seconds=1, workers=n).path.read_bytes()
        for n in (1, 2)
    )
    assert one == two and files_in(STORED) == before


def test_a_scripted_team_after_an_idle_one_is_progress_and_the_reverse_is_not(run, no_pictures):
    def verdict(*names):
        for number, name in enumerate(names):
            team = sandbox.load_team("quidditch", "players", name)
            team.save(run / f"champions/{number:04d}/players.toml")
        written = sandbox.report(run, out=run / "r.html", games=2, seconds=15, workers=1)
        return written.verdicts[str(run)][0].headline

    assert verdict("idle", "idle", "kiddie") == "Evolution worked"
    assert verdict("kiddie", "idle", "idle") == "Worse than at the start"


@pytest.mark.parametrize(
    ("records", "peak", "headline"),
    [
        ([WON, LEVEL], None, "Evolution worked"),
        ([WON, LOST], None, "Improved, but still behind"),
        ([WON, WON], 40, "Improved, then slipped back"),
        ([LEVEL, WON], None, "No clear progress"),
        ([WON], None, "Too early to tell"),
    ],
)
def test_the_verdict_claims_only_what_is_more_than_luck(records, peak, headline):
    assert conclude("players", records, peak, True).headline == headline


def test_a_half_written_generation_is_left_out(run):
    (run / "champions/0002/balls.toml").unlink()
    with (run / "generations.csv").open("a") as log:
        log.write("3,10.0,2")
    study = read_run(sandbox.RunFolder(run))
    assert study.finished == [row["generation"] for row in study.log] == [0, 1]


def test_a_run_with_no_finished_generation_gets_a_page_that_says_so(evopitch, run):
    shutil.rmtree(run / "champions")
    (run / "generations.csv").unlink()
    status, out, _ = evopitch("report run")
    assert status == 0 and Path("report.html").resolve().as_uri() in out
    assert "No generation has finished yet" in Path("report.html").read_text("utf-8")


def test_columns_are_charted_when_a_log_has_them(run, no_pictures):
    log = "generation,players_diversity,saves_per_game,goals_per_game\n0,,1,0\n1,0.5,nan,0\n"
    (run / "generations.csv").write_text(log)
    studies, colours = [read_run(sandbox.RunFolder(run))], {str(run): "red"}
    play, never = panels.play_panels(studies, colours)
    titles = [panel.title for panel in panels.population_panels(studies, colours) + play]
    assert (titles, never) == (["Diversity of players", "Saves"], ["goals"])


def test_runs_whose_rules_differ_are_reported_but_do_not_meet(run, smoke_run, no_pictures):
    config = run / "config.toml"
    config.write_text(config.read_text().replace("noise = 0.05", "noise = 0.2"))
    text = sandbox.report(run, smoke_run, out=run / "r.html", **QUICK).path.read_text("utf-8")
    assert "did not meet" in text and "<td>radar.noise</td><td>0.2</td><td>0.05</td>" in text


def test_a_run_whose_rooms_have_moved_is_reported_without_games(tmp_path, no_pictures):
    config = shutil.copytree(STORED / "format-1-tag-neat", tmp_path / "run") / "config.toml"
    config.write_text(config.read_text().replace('templates = ""', 'templates = "gone.toml"'))
    text = sandbox.report(config.parent, out=tmp_path / "r.html", **QUICK).path.read_text("utf-8")
    assert re.search("No games could be played: .*gone.toml", text) and "Fitness of seekers" in text


def test_heat_is_where_the_first_team_is():
    scene, visits = heat.track(arrange(QUIDDITCH, ["idle"] * 3, 0, 1, None, None))
    assert len(visits["chaser"]) == 4 * 21 and (visits["chaser"][:, 0] < 0).all()
    counts = density(visits["seeker"], *np.array(scene.bounds)[:, :2], np.array([160, 60]))
    assert counts.shape == (60, 160) and counts[:, :80].sum() == pytest.approx(21)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("missing", "no such folder"),
        ("run --out run/config.toml", "is not a report"),
        ("run --out run", "is not a file"),
        ("run --games 0", "games must be"),
        ("run --every 0", "every must be"),
        ("run --seconds 0", "seconds must be"),
        ("run --seed -1", "seed must be"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(evopitch, run, tmp_path, line, cause):
    before = files_in(tmp_path)
    status, _, err = evopitch(f"report {line}")
    assert status == 2 and cause in err and files_in(tmp_path) == before


@pytest.mark.parametrize("values", [(1.8852, 1.8853), (0, 3e-7), (-2e6, 2e6)])
def test_a_charts_axis_shows_whole_numbers_within_the_picture(monkeypatch, values):
    monkeypatch.setattr(charts, "address", lambda figure, _kind: figure)
    figure = charts.chart([charts.Curve((0, 1), values, "red")])
    figure.draw_without_rendering()
    axis = figure.axes[0].yaxis
    assert not axis.get_offset_text().get_text() and axis.get_tightbbox().x0 >= 0
