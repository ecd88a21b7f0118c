"""The baseline: a discord.py bot that only sends a card, after one transaction if it is asked to.

Its `store` option is "driver" for plain SQL, or "orm" for SQLAlchemy on a thread, as Threefold uses it.
Its arguments are the stand-in's URL and the card, as JSON.
"""

import asyncio
import json
import os
import sys

import aiosqlite
import discord
from discord import app_commands
from sqlalchemy import BigInteger, create_engine, make_url
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from benchmarks.threefold import aim_at

_TABLES = (
    "CREATE TABLE IF NOT EXISTS reserve (id integer PRIMARY KEY, lost integer)",
    "CREATE TABLE IF NOT EXISTS log (id bigint PRIMARY KEY, lost integer)",
    "INSERT INTO reserve VALUES (1, 0) ON CONFLICT DO NOTHING",
)


class Base(DeclarativeBase):
    pass


class ReserveRow(Base):
    __tablename__ = "reserve"
    id: Mapped[int] = mapped_column(primary_key=True)
    lost: Mapped[int]


class LogRow(Base):
    __tablename__ = "log"
    id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    lost: Mapped[int]


class Bare(discord.AutoShardedClient):
    """One connection, on which transactions take turns, as one server's must."""

    async def setup_hook(self):
        self.turn, url = asyncio.Lock(), os.environ["DATABASE_URL"]
        if url.startswith("sqlite"):
            self.database = await aiosqlite.connect(url.partition(":///")[2], isolation_level=None)
            await self.database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
            self.engine = create_engine(make_url(url).set(drivername="sqlite"))
        else:
            import psycopg

            self.database = await psycopg.AsyncConnection.connect(url, autocommit=True)
            self.engine = create_engine(make_url(url).set(drivername="postgresql+psycopg"))
        for statement in _TABLES:
            await self.database.execute(statement)

    async def execute(self, statement, *values):
        """Runs a statement, and returns its rows if it has any."""
        if isinstance(self.database, aiosqlite.Connection):
            return await self.database.execute_fetchall(statement.replace("%s", "?"), values)
        cursor = await self.database.execute(statement, values)
        if cursor.description is None:
            return []
        return await cursor.fetchall()

    async def transact(self, key):
        """Reads a row, updates it, inserts another and commits."""
        async with self.turn:
            await self.execute("BEGIN")
            [(lost,)] = await self.execute("SELECT lost FROM reserve WHERE id = 1")
            await self.execute("UPDATE reserve SET lost = %s WHERE id = 1", lost + 1)
            await self.execute("INSERT INTO log VALUES (%s, %s)", key, lost + 1)
            await self.execute("COMMIT")

    def transact_by_orm(self, key):
        """Does the same through a session."""
        with Session(self.engine) as session, session.begin():
            reserve = session.get(ReserveRow, 1)
            reserve.lost += 1
            session.add(LogRow(id=key, lost=reserve.lost))


def main(stand_in, card):
    bot = Bare(intents=discord.Intents(guilds=True), max_messages=None)
    tree, card = app_commands.CommandTree(bot), json.loads(card)

    @tree.command()
    async def roll(interaction: discord.Interaction, attribute: str, character: str, store: str = ""):
        if store == "driver":
            await bot.transact(interaction.id)
        elif store == "orm":
            await asyncio.to_thread(bot.transact_by_orm, interaction.id)
        view = discord.ui.View(timeout=None)
        for row in card.get("components", ()):
            for button in row["components"]:
                view.add_item(discord.ui.Button(label=button["label"], custom_id=button["custom_id"]))
        view.stop()
        await interaction.response.send_message(embed=discord.Embed.from_dict(card["embeds"][0]), view=view)

    aim_at(stand_in)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main(*sys.argv[1:])
