import sqlite3
from contextlib import asynccontextmanager, closing

import psycopg
from sqlalchemy import make_url


@asynccontextmanager
async def write_lock(url, server_id):
    """Held from outside the bot, so that its writes queue."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(url).database, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield
    else:
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("SELECT pg_advisory_lock(%s)", [server_id])
            yield
