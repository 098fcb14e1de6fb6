from pathlib import Path

import pytest

from bot.config import Settings, load_settings, variable
from bot.errors import SetupError

EXAMPLE = Path("config.example.toml").absolute()


@pytest.fixture(autouse=True)
def empty_surroundings(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for setting in Settings.__struct_fields__:
        monkeypatch.delenv(variable(setting), raising=False)


def test_the_example_holds_the_defaults():
    assert load_settings(EXAMPLE) == load_settings() == Settings()


def test_the_environment_beats_the_file_and_the_token_is_never_shown(monkeypatch):
    Path("config.toml").write_text('\ufefftoken = "from-file"\r\nworkers = 3\r\n', encoding="utf-8")
    monkeypatch.setenv("DISCORD_TOKEN", " from-environment\n")
    monkeypatch.setenv("BOXCARS_USER_INSTALL", "true")
    settings = load_settings()
    assert (settings.token, settings.workers, settings.user_install) == ("from-environment", 3, True)
    assert "from-" not in f"{settings} {settings!r}"


def test_a_relative_path_starts_from_the_files_folder(tmp_path):
    Path("etc").mkdir()
    Path("etc/b.toml").write_text('database = "data/a.db"')
    assert load_settings(Path("etc/b.toml")).database == str(tmp_path / "etc/data/a.db")


def test_a_link_is_followed_so_that_copies_and_restores_are_beside_the_real_file(tmp_path, monkeypatch):
    Path("link.db").symlink_to(tmp_path / "disk/real.db")
    monkeypatch.setenv("BOXCARS_DATABASE", "link.db")
    assert load_settings().database == str(tmp_path / "disk/real.db")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("tokn = 'x'", "`tokn`. Did you mean `token`"),
        ("workers = 'two'", "`workers`"),
        ("workers = 0", "`workers`"),
        ("token = abc", "line 1"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(text, named):
    Path("config.toml").write_text(text)
    with pytest.raises(SetupError, match=named) as error:
        load_settings()
    assert "\n" not in str(error.value)


def test_a_privacy_url_is_a_web_address(monkeypatch):
    monkeypatch.setenv("BOXCARS_PRIVACY_URL", "https://example.org/privacy?bot=1")
    assert load_settings().privacy_url == "https://example.org/privacy?bot=1"
    for wrong in ("example.org/privacy", "https://example.org/a b", "javascript:alert(1)"):
        monkeypatch.setenv("BOXCARS_PRIVACY_URL", wrong)
        with pytest.raises(SetupError, match="Give a web address"):
            load_settings()


def test_a_token_without_quotes_is_told_so_and_not_printed(tmp_path):
    (file := tmp_path / "config.toml").write_text("token = a.secret.token")
    with pytest.raises(SetupError, match="needs straight quotes") as caught:
        load_settings(file)
    assert "secret" not in str(caught.value).replace(str(file), "")
