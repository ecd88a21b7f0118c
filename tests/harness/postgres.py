"""A throwaway PostgreSQL cluster on loopback, from the machine's own binaries."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

_PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={server} user=threefold
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
log_connections = 0
log_disconnections = 0
"""


def binaries():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).parent for path in found if path), None)


class Cluster:
    def __init__(self):
        self._folder = tempfile.mkdtemp(prefix="threefold-pg-")
        self._names = count()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = _free_port()
        self._run(
            "initdb", "-D", ".", "-U", "threefold", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"
        )
        self.start()

    def start(self, more=""):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off {more}"
        self._run("pg_ctl", "start", "-w", "-D", ".", "-l", "log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-w", "-D", ".", "-m", mode)

    @contextmanager
    def stopped(self, mode="fast"):
        self.stop(mode)
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def hung(self):
        """Connections stay open, and nothing answers."""
        server = psutil.Process(int(Path(self._folder, "postmaster.pid").read_text().split()[0]))
        server.send_signal(signal.SIGSTOP)
        frozen = [*server.children(), server]
        try:
            _signal(frozen, signal.SIGSTOP)
            yield
        finally:
            _signal(frozen, signal.SIGCONT)

    @contextmanager
    def with_tls(self):
        """Yields the server's certificate, which it signed itself, for 127.0.0.1."""
        request = "req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=database"
        command = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, capture_output=True)
        self.stop()
        self.start("-c ssl=on")
        try:
            yield Path(self._folder, "server.crt")
        finally:
            self.stop()
            self.start()

    @contextmanager
    def behind_pgbouncer(self, url):
        """Yields the URL through a PgBouncer that hands each transaction the next of its connections."""
        port = _free_port()
        Path(self._folder, "pgbouncer.ini").write_text(_PGBOUNCER.format(server=self.port, port=port))
        command = [shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=self._folder, user=self._user, stderr=subprocess.PIPE) as pooler:
            try:
                assert any(b"process up" in line for line in pooler.stderr)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def dump(self, url):
        """Returns the function that restores it."""
        name = url.rpartition("/")[2]
        self._as_client("pg_dump", "--format=custom", f"--file={name}.dump", name)
        return lambda: self._as_client("pg_restore", "--clean", f"--dbname={name}", f"{name}.dump")

    def new_database(self, template: str | None = None):
        """Makes a database and returns its URL. It is empty, or a copy of the one at the URL `template`.

        Nothing may be connected to the template.
        """
        name = f"test_{next(self._names)}"
        statement = f"CREATE DATABASE {name}"
        if template:
            statement += f" TEMPLATE {template.rpartition('/')[2]}"
        self._execute(statement)
        return f"postgresql+asyncpg://threefold@127.0.0.1:{self.port}/{name}"

    def destroy(self):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    def _execute(self, statement):
        import psycopg  # only the runs on PostgreSQL need it

        address = f"postgresql://threefold@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(address, autocommit=True) as connection:
            connection.execute(statement)

    def _as_client(self, program, *arguments):
        self._run(program, "-h", "127.0.0.1", "-p", str(self.port), "-U", "threefold", *arguments)

    def _run(self, program, *arguments):
        command = [binaries() / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, capture_output=True)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
