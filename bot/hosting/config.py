"""Reads the settings from the environment or a .env file in the working folder."""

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


def _split_list(text: str | None) -> list[str] | None:
    """Returns the items of a list written as `0,1`, `0 1` or `[0, 1]`."""
    if not text:
        return None
    return re.findall(r"[^\s,\[\]]+", text)


class Settings(BaseSettings):
    """What the host can set. Each field is read from the variable of its name, in capitals."""

    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite+aiosqlite:///threefold.db")  # it may hold a password
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_split_list)] = None
    log_level: Annotated[Level, BeforeValidator(str.upper)] = "INFO"
    privacy_url: Annotated[HttpUrl, UrlConstraints(max_length=300)] | None = None
    host_contact: str | None = Field(default=None, max_length=200)
    dice_pictures: bool = True

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if not self.shard_ids:
            return self
        if self.shard_count is None or min(self.shard_ids) < 0 or max(self.shard_ids) >= self.shard_count:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be from 0 to one less than it")
        if len(set(self.shard_ids)) < len(self.shard_ids):
            raise ValueError("SHARD_IDS names a shard twice")
        return self


def load() -> Settings:
    """Returns the settings. Raises CannotStart, with a line for each one that is wrong."""
    encoding = _detect_env_file_encoding()
    try:
        return Settings(_env_file=ENV_FILE, _env_file_encoding=encoding)  # type: ignore[call-arg]
    except ValidationError as error:
        raise CannotStart(_describe_problems(error)) from None


def _detect_env_file_encoding() -> str | None:
    if not ENV_FILE.is_file():
        return None
    try:
        # Unicode only: a wrong guess at a letter of DATABASE_URL would open some other database.
        return decode(ENV_FILE.read_bytes(), UNICODE, _WAY_OUT).encoding
    except Refusal as refusal:
        raise CannotStart(f"{ENV_FILE}: {refusal}") from None


def _describe_problems(error: ValidationError) -> str:
    """Returns a line for each problem. `str(error)` would print the values, the token among them."""
    lines = []
    for problem in error.errors():
        setting = "Settings"
        if problem["loc"]:
            setting = str(problem["loc"][0]).upper()
        message = problem["msg"].replace("Value error, ", "")
        lines.append(f"{setting}: {message}.")
    return "\n".join(lines)
