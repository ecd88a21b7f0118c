import sqlite3
from contextlib import asynccontextmanager, closing

from sqlalchemy import make_url


@asynccontextmanager
async def write_lock(url, server_id):
    """Held from outside the bot, so that its writes queue."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(url).database, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield
    else:
        import asyncpg

        connection = await asyncpg.connect(url.replace("+asyncpg", ""))
        try:
            await connection.execute("SELECT pg_advisory_lock($1)", server_id)
            yield
        finally:
            await connection.close()
