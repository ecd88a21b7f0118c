"""No URL connects with less protection than psql insists on. Each case is put to both, on one server."""

import gc
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from sqlalchemy import text

from bot.errors import StorageDown
from bot.store.connect import database_at
from tests.harness.postgres import PASSWORD, binaries

IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
ENCRYPTED, PLAIN = "encrypted", "plain"
UNTRUSTED = "certificate verify failed"
VERIFIED = "sslmode=verify-full&sslrootcert=root.crt"


class Case(NamedTuple):
    options: str
    expected: str  # ENCRYPTED, PLAIN or words of the refusal
    variables: str = ""
    like_psql: bool = True  # False for what only the bot understands, or only some releases of psql


WITHOUT_TLS = [
    Case("", PLAIN),
    Case("channel_binding=prefer&gssencmode=prefer", PLAIN),
    Case("sslmode=require", "SSL was required"),
    Case("sslmode=disable&sslmode=require", "SSL was required"),
    Case("ssl=true", "SSL was required"),
    Case("sslmode=disable&ssl=true", "SSL was required"),
    Case("sslmode=verify-full", "SSL was required"),
    Case("channel_binding=require", "channel binding required"),
    Case("channel_binding=require&user=threefold", "channel binding required"),
    Case("channel_binding=required", "invalid channel_binding"),
    Case("channel_binding=", "invalid channel_binding"),
    Case("sslrootcert=&application_name=", PLAIN),
    Case("gssencmode=require", "GSSAPI"),
    Case("target_session_attrs=standby", "not in hot standby"),
    Case("service=strict", "SSL was required"),
    Case("", "SSL was required", "PGSSLMODE=require"),
    Case("", "SSL was required", "PGREQUIRESSL=1"),
    Case("", "SSL was required", "PGSERVICE=strict"),
    Case("", "channel binding required", "PGCHANNELBINDING=require"),
    Case("", "GSSAPI", "PGGSSENCMODE=require"),
    Case("sslrootcert=system", "SSL was required", like_psql=False),
    Case("require_auth=scram-sha-256", PLAIN, like_psql=False),
    Case("require_auth=scram-sha-256&user=threefold", "did not complete authentication", like_psql=False),
    Case("", 'requirement "md5" failed', "PGREQUIREAUTH=md5", like_psql=False),
]
WITH_TLS = [
    Case("", ENCRYPTED),
    Case("sslmode=disable", PLAIN),
    Case("ssl=true", ENCRYPTED),
    Case("sslmode=require&channel_binding=require", ENCRYPTED),
    Case("sslmode=require&channel_binding=require&user=threefold", "channel binding required"),
    Case("sslmode=disable&channel_binding=require", "channel binding required"),
    Case("sslmode=require&gssencmode=require", "GSSAPI"),
    Case(f"{VERIFIED}&channel_binding=require", ENCRYPTED),
    Case(f"{VERIFIED}&host=localhost&hostaddr=127.0.0.1", "does not match host name"),
    Case(f"{VERIFIED}&sslcrl=empty.crl", ENCRYPTED),
    Case(f"{VERIFIED}&sslcrl=revoked.crl", UNTRUSTED),
    Case(f"{VERIFIED}&sslcrldir=revocations", UNTRUSTED),
    Case(VERIFIED, UNTRUSTED, "PGSSLCRL=revoked.crl"),
    Case("sslmode=require&sslrootcert=root.crt&sslcrl=revoked.crl", UNTRUSTED),
    Case("sslmode=require&sslrootcert=other.crt", UNTRUSTED),
    Case("sslmode=verify-ca", "root.crt"),
    Case("sslmode=require&ssl_min_protocol_version=TLSv1&ssl_max_protocol_version=TLSv1.1", "SSL error"),
    Case(f"{VERIFIED}&user=by_certificate&sslcert=client.crt&sslkey=client.key", ENCRYPTED),
    Case(f"{VERIFIED}&user=by_certificate", "valid client certificate"),
    Case("ssl=false", PLAIN, like_psql=False),
    Case("ssl=require", ENCRYPTED, like_psql=False),
    Case("ssl=verify_full&sslrootcert=root.crt", ENCRYPTED, like_psql=False),
    Case("sslmode=verify-full&sslrootcert=~/root.crt", ENCRYPTED, like_psql=False),
    Case("sslmode=verify-full&sslrootcert=other.crt&ssl=true", UNTRUSTED, like_psql=False),
    Case("sslmode=require&pgbouncer=true&connect_timeout=15", ENCRYPTED, like_psql=False),
    # The system's roots never stand in for one that the host has chosen.
    Case("sslmode=verify-full&sslrootcert=other.crt", UNTRUSTED, "SSL_CERT_FILE=root.crt"),
    Case("sslmode=verify-full", UNTRUSTED, "SSL_CERT_FILE=root.crt PGSSLROOTCERT=other.crt"),
    Case("sslmode=verify-full", UNTRUSTED, "SSL_CERT_FILE=root.crt PGSERVICE=other"),
    Case("sslmode=verify-full", UNTRUSTED, "SSL_CERT_FILE=root.crt HOME=elsewhere"),
    Case("sslmode=verify-full&service=other", UNTRUSTED, "SSL_CERT_FILE=root.crt"),
    Case("", "root.crt", "SSL_CERT_FILE=root.crt PGSSLMODE=verify-full"),
    Case("", ENCRYPTED, "SSL_CERT_FILE=root.crt PGSSLROOTCERT=system", like_psql=False),
]
WITH_THE_SYSTEMS_ROOTS = [
    Case("", UNTRUSTED),
    Case("", ENCRYPTED, "SSL_CERT_FILE=root.crt"),
    Case("", ENCRYPTED, "SSL_CERT_DIR=authorities"),
    Case("host=localhost&hostaddr=127.0.0.1", "does not match host name", "SSL_CERT_FILE=root.crt"),
    Case("sslcrl=empty.crl", ENCRYPTED, "SSL_CERT_FILE=root.crt"),
    Case("sslcrl=revoked.crl", UNTRUSTED, "SSL_CERT_FILE=root.crt"),
    Case("user=by_certificate&sslcert=client.crt&sslkey=client.key", ENCRYPTED, "SSL_CERT_FILE=root.crt"),
]


@pytest.fixture
def url(cluster, tmp_path, monkeypatch):
    """Of a role that logs in by password. The working and home folders are empty, and no PG* is set."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("PG", "SSL_CERT_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("KRB5CCNAME", f"FILE:{tmp_path}/no-tickets")
    Path(".pg_service.conf").write_text("[strict]\nsslmode=require\n[other]\nsslrootcert=other.crt\n")
    return f"postgresql://by_password:{PASSWORD}@127.0.0.1:{cluster.port}/postgres"


@pytest.fixture
def tls(cluster, url):
    """Turns TLS on, and puts the certificates in the working folder."""
    with cluster.with_tls() as made:
        for file in [*made.glob("*.crt"), *made.glob("*.crl"), made / "client.key"]:
            shutil.copy(file, ".")
        for file, copy in {
            "root.crt": "authorities/root.crt",
            "revoked.crl": "revocations/revoked.crl",
            "other.crt": "elsewhere/.postgresql/root.crt",
        }.items():
            Path(copy).parent.mkdir(parents=True)
            shutil.copy(file, copy)
        subprocess.run(["openssl", "rehash", "authorities", "revocations"], check=True)
        yield


async def outcome_for_the_bot(url):
    try:
        async with database_at(url) as database:
            is_encrypted = await database.read(lambda session: session.scalar(text(IS_ENCRYPTED)))
    except StorageDown as refusal:
        return f"refused: {refusal}"
    return ENCRYPTED if is_encrypted else PLAIN


async def outcome_for_a_hosts_command(url):
    try:
        async with database_at(url) as database, database.long_transaction() as connection:
            is_encrypted = await connection.scalar(text(IS_ENCRYPTED))
    except StorageDown as refusal:
        return f"refused: {refusal}"
    return ENCRYPTED if is_encrypted else PLAIN


def outcome_for_psql(url):
    command = [binaries() / "psql", "-XAtw", "-c", IS_ENCRYPTED, url]
    said = subprocess.run(command, capture_output=True, text=True, check=False)
    if said.returncode:
        return f"refused: {said.stderr}"
    return {"t": ENCRYPTED, "f": PLAIN}[said.stdout.strip()]


async def check(url, case):
    address = f"{url}?{case.options}"
    with pytest.MonkeyPatch.context() as patch:
        for variable in case.variables.split():
            patch.setenv(*variable.split("="))
        outcomes = [await outcome_for_the_bot(address), await outcome_for_a_hosts_command(address)]
        if case.like_psql:
            outcomes.append(outcome_for_psql(address))
    for outcome in outcomes:
        assert PASSWORD not in outcome
        assert case.expected in outcome, case
        assert outcome.startswith("refused") == (case.expected not in (ENCRYPTED, PLAIN)), case


async def test_a_server_without_tls(url):
    for case in WITHOUT_TLS:
        await check(url, case)


async def test_a_server_with_tls(url, tls):
    for case in WITH_TLS:
        await check(url, case)


@pytest.mark.parametrize("asked_by", ["sslrootcert=system", "sslmode=verify-full"])
async def test_the_systems_roots(url, tls, asked_by):
    for case in WITH_THE_SYSTEMS_ROOTS:
        options = f"{asked_by}&{case.options}"
        await check(url, case._replace(options=options, like_psql=False))


async def test_the_roots_are_found_where_python_finds_them(url, tls, tmp_path, monkeypatch):
    """With no variable set, which psycopg's own OpenSSL would read too. No file of them is left."""
    paths = ("UNSET_FILE", "root.crt", "UNSET_FOLDER", "absent")
    monkeypatch.setattr("_ssl.get_default_verify_paths", lambda: paths)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    await check(url, Case("sslmode=require&sslrootcert=system", ENCRYPTED, like_psql=False))
    gc.collect()
    assert not list(tmp_path.glob("threefold-*"))
