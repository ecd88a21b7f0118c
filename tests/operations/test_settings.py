import pytest

from bot.hosting import config
from tests.harness.host import CHECKOUT, SETTINGS


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_env_is_read_in_any_unicode_encoding(folder, mark, encoding):
    lines = 'DISCORD_TOKEN = "abc" \r\nDATABASE_URL=sqlite:///Zoë.db\r\nSHARD_COUNT=4\r\nSHARD_IDS=0, 3\r\n'
    (folder / ".env").write_bytes(f"{mark}{lines}LOG_LEVEL=debug".encode(encoding))
    settings = config.load()
    assert settings.discord_token.get_secret_value() == "abc"
    assert settings.database_url.get_secret_value() == "sqlite:///Zoë.db"
    assert (settings.shard_count, settings.shard_ids, settings.log_level) == (4, [0, 3], "DEBUG")


def test_an_env_file_in_a_legacy_encoding_is_explained(threefold, folder):
    (folder / ".env").write_bytes("DATABASE_URL=sqlite:///Zoë.db".encode("cp1252"))
    assert "Save it again as UTF-8" in threefold("run")[1]


def test_the_example_loads_and_every_setting_is_documented(folder):
    example = (CHECKOUT / ".env.example").read_text()
    (folder / ".env").write_text(example)
    assert config.load().discord_token is None
    for name in SETTINGS:
        assert f"{name}=" in example
        assert f"| `{name}` |" in (CHECKOUT / "docs/hosting.md").read_text()


@pytest.mark.parametrize(
    ("settings", "explanation"),
    [
        ({"DISCORD_TOKEN": ""}, "No DISCORD_TOKEN is set"),
        ({"DISCORD_TOKEN": "  "}, "No DISCORD_TOKEN is set"),
        ({"DISCORD_TOKEN": "“hunter2”"}, "stray character"),
        ({"SHARD_IDS": "0"}, "needs SHARD_COUNT"),
        ({"SHARD_IDS": "2", "SHARD_COUNT": "2"}, "one less"),
        ({"SHARD_IDS": "1,1", "SHARD_COUNT": "2"}, "twice"),
        ({"SHARD_COUNT": "many"}, "SHARD_COUNT"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
        ({"PRIVACY_URL": "example.org"}, "PRIVACY_URL"),
        ({"DATABASE_URL": "hunter2"}, "must look like"),
        ({"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/db"}, "must look like"),
        ({"DATABASE_URL": "sqlite://"}, "must name a file"),
        ({"DATABASE_URL": "sqlite:///absent/threefold.db"}, "absent, does not exist"),
        ({"DATABASE_URL": "postgresql://me:x@hunter2@/db?host={folder}"}, "%40"),
        ({"DATABASE_URL": "postgresql://me:hunter2@/db?host={folder}&colour=red"}, "colour"),
        ({"DATABASE_URL": "postgresql://me:hunter2@/db?host={folder}&sslmode=yes"}, "verify-full"),
        ({"DATABASE_URL": "postgresql://me:hunter2@/db?host={folder}&sslrootcert=ca.pem"}, "no such file"),
    ],
)
def test_a_bad_setting_is_explained_without_its_secrets(threefold, folder, settings, explanation):
    settings = {name: value.format(folder=folder) for name, value in settings.items()}
    code, said = threefold("run", **{"DISCORD_TOKEN": "hunter2"} | settings)
    assert code == 78
    assert explanation in said
    assert "hunter2" not in said
