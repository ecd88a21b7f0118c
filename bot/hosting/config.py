"""Settings, from the environment or a .env file in the working folder."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    UrlConstraints,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import CannotStart, Refusal
from bot.text.decoding import UNICODE, decode

ENV_FILE = Path(".env")
_WAY_OUT = "Save it again as UTF-8."
Level = Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]


def _numbers(text: str | None) -> list[str] | None:
    return re.findall(r"[^\s,\[\]]+", text) if text else None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite+aiosqlite:///threefold.db")  # it may hold a password
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_numbers)] = None
    log_level: Annotated[Level, BeforeValidator(str.upper)] = "INFO"
    privacy_url: Annotated[HttpUrl, UrlConstraints(max_length=300)] | None = None
    host_contact: str | None = Field(default=None, max_length=200)
    dice_pictures: bool = True

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be from 0 to one less than it")
        if self.shard_ids and len(set(self.shard_ids)) < len(self.shard_ids):
            raise ValueError("SHARD_IDS names a shard twice")
        return self


def load() -> Settings:
    try:
        # Unicode only: a wrong guess at a letter of DATABASE_URL would open some other database.
        encoding = decode(ENV_FILE.read_bytes(), UNICODE, _WAY_OUT).encoding if ENV_FILE.is_file() else None
        return Settings(_env_file=ENV_FILE, _env_file_encoding=encoding)  # type: ignore[call-arg]
    except Refusal as refusal:
        raise CannotStart(f"{ENV_FILE}: {refusal}") from None
    except ValidationError as error:
        # Not str(error), which would print the values, the token among them.
        problems = (f"{str(*e['loc'][:1]).upper() or 'Settings'}: {e['msg']}." for e in error.errors())
        raise CannotStart("\n".join(problems).replace("Value error, ", "")) from None
