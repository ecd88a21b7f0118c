"""Gathers the root certificates that Python trusts into one file, which is how libpq takes them."""

import os
import ssl
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

_HASHED_NAME = "[0-9a-f]" * 8 + ".[0-9]*"  # OpenSSL reads only such files from a folder of certificates


class SystemRootsFile:
    """A temporary file of the system's root certificates, which is deleted when this object is."""

    def __init__(self) -> None:
        descriptor, name = tempfile.mkstemp(prefix="threefold-roots-", suffix=".pem")
        self.path = Path(name)
        weakref.finalize(self, self.path.unlink, missing_ok=True)
        with os.fdopen(descriptor, "wb") as file:
            file.write(_read_roots())


def _read_roots() -> bytes:
    """Returns, as PEM, the roots from each place that `ssl.create_default_context` takes them from."""
    roots = b""
    for file in _certificate_files():
        with suppress(OSError):  # such as a link to a certificate that has been removed
            certificates = file.read_bytes()
            if certificates not in roots:  # the folder usually repeats the file
                roots += certificates + b"\n"
    if os.name == "nt":  # Windows keeps them in a store of its own
        for certificate in ssl.create_default_context().get_ca_certs(binary_form=True):
            roots += ssl.DER_cert_to_PEM_cert(certificate).encode()
    return roots


def _certificate_files() -> list[Path]:
    """Returns OpenSSL's files of roots, which SSL_CERT_FILE and SSL_CERT_DIR can name."""
    defaults = ssl.get_default_verify_paths()
    files = []
    if defaults.cafile:
        files.append(Path(defaults.cafile))
    folders = os.environ.get(defaults.openssl_capath_env, defaults.openssl_capath)
    for folder in folders.split(os.pathsep):
        if folder:
            files += Path(folder).glob(_HASHED_NAME)
    return files
