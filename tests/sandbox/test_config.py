import pytest

from sandbox import InputError
from sandbox.config import configure, file_layer, user_layers
from tests.helpers import QUIDDITCH


def configured(settings, file=None):
    return configure(QUIDDITCH, user_layers(QUIDDITCH, file, settings))


def test_set_overrides_the_file_which_overrides_the_defaults(tmp_path):
    (tmp_path / "mine.toml").write_text("[Seeker]\nspeed = 30\nreach = 1\n")
    seeker = configured({"seeker.reach": "2"}, tmp_path / "mine.toml").seeker
    assert (seeker.speed, seeker.reach, seeker.response) == (30, 2, 0.5)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"evolution.populaton": 5}, "did you mean evolution.population"),
        ({"population": 5}, "did you mean evolution.population"),
        ({"radar": 5}, "did you mean radar.noise"),
        ({"radar.noise": "loud"}, "radar.noise = 'loud': should be a valid number"),
        ({"radar.noise": "nan"}, "finite"),
        ({"radar.noise": True}, "true and false are not values"),
        ({"evolution.population": 2.5}, "should be a valid integer"),
        ({"evolution.population": 10**9}, "less than or equal to 100000"),
        ({"evolution.population": 2}, r"population \(2\) must exceed rivals \(2\)"),
        ({"brain": "psuh"}, "did you mean push"),
    ],
)
def test_a_bad_setting_is_named_with_its_source(settings, message):
    with pytest.raises(InputError, match=f"--set: .*{message}"):
        configured(settings)


@pytest.mark.parametrize("text", ["NAME,EXEC.Y", '["NAME", "EXEC.Y"]', "[NAME EXEC.Y]"])
def test_a_list_can_be_set_as_text(text):
    assert configured({"push.exclude": text}).push.exclude == ("NAME", "EXEC.Y")


def test_settings_for_another_game_are_refused(tmp_path):
    (tmp_path / "mine.toml").write_text('game = "tag"')
    with pytest.raises(InputError, match="for tag, not quidditch"):
        configured({}, tmp_path / "mine.toml")


def test_the_paper_preset_has_the_papers_figures():
    config = configure(QUIDDITCH, [file_layer(QUIDDITCH, QUIDDITCH.preset("paper"))])
    assert (config.evolution.population, config.generations) == (260, 101)
    assert [config.schedule.seconds(n) for n in (0, 50, 100, 500)] == [10, 95, 180, 180]
