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
import psycopg

PASSWORD = "hunter2"  # of the role by_password

_MEMORY = Path("/dev/shm")
_ROOM_FOR_A_RUN = 8 * 10**9  # bytes; each database takes about 8 MB
_WHO_MAY_CONNECT = """
host all by_password 127.0.0.1/32 scram-sha-256
hostssl all by_certificate 127.0.0.1/32 cert
hostnossl all by_certificate 127.0.0.1/32 reject
host all all 127.0.0.1/32 trust
"""
_AUTHORITY = """
[ca]
default_ca = ours
[ours]
database = revoked.txt
certificate = root.crt
private_key = root.key
default_md = sha256
default_crl_days = 2
"""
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
    def __init__(self, *, in_memory=False):
        """Starts it. `in_memory` counts if there is room, and spares a disk from deleting so many files."""
        parent = None
        if in_memory and _MEMORY.is_dir() and shutil.disk_usage(_MEMORY).free > _ROOM_FOR_A_RUN:
            parent = _MEMORY
        self._folder = tempfile.mkdtemp(prefix="threefold-pg-", dir=parent)
        self._names = count()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = _free_port()
        self._run(
            "initdb", "-D", ".", "-U", "threefold", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"
        )
        Path(self._folder, "pg_hba.conf").write_text(_WHO_MAY_CONNECT)
        self.start()
        self._execute(
            f"CREATE ROLE by_password LOGIN PASSWORD '{PASSWORD}'; CREATE ROLE by_certificate LOGIN"
        )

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
        """Turns TLS on, with a certificate for 127.0.0.1. Yields the folder that has these files:

        root.crt     the authority that signed it, and client.crt, which is for the role by_certificate
        other.crt    an authority that signed nothing
        empty.crl    the authority's revocation list, with nothing on it
        revoked.crl  the same, with the server's certificate on it
        """
        if not Path(self._folder, "root.crt").exists():
            self._make_certificates()
        self.stop()
        self.start("-c ssl=on -c ssl_ca_file=root.crt")
        try:
            yield Path(self._folder)
        finally:
            self.stop()
            self.start()

    def _make_certificates(self):
        def openssl(arguments):
            command = ["openssl", *arguments.split()]
            subprocess.run(command, cwd=self._folder, user=self._user, check=True, capture_output=True)

        def certify(file, name, more=""):
            key = f"-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {file}.key"
            openssl(f"req -x509 {key} -out {file}.crt -subj /CN={name} {more}")

        signed = "-CA root.crt -CAkey root.key -addext basicConstraints=CA:FALSE"
        certify("root", "root")
        certify("other", "other")
        certify("server", "database", f"{signed} -addext subjectAltName=IP:127.0.0.1")
        certify("client", "by_certificate", signed)
        Path(self._folder, "authority.cnf").write_text(_AUTHORITY)
        Path(self._folder, "revoked.txt").touch()
        openssl("ca -config authority.cnf -gencrl -out empty.crl")
        openssl("ca -config authority.cnf -revoke server.crt")
        openssl("ca -config authority.cnf -gencrl -out revoked.crl")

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
        return f"postgresql://threefold@127.0.0.1:{self.port}/{name}"

    def destroy(self):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    def _execute(self, statement):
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
