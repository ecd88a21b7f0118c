"""Signs facts with a server's secret: who was in a party, and who asked to be erased."""

import hmac
from collections.abc import Iterable

from sqlalchemy import select

from bot.play.core.table import Table
from bot.store.models import Erased, Server, SheetRow


class Signer:
    """Makes and looks up the signatures of the caller's server."""

    def __init__(self, table: Table) -> None:
        self._table = table
        secret = table.session.scalar(select(Server.secret).where(Server.id == table.caller.server_id))
        self._secret = secret or ""  # a server has no row until something is written there

    def sign_membership(self, row: SheetRow, campaign: str | None) -> str:
        """Returns proof that this sheet was in the party of a campaign of that name, on this server.

        An export carries it, so that an import here can put the sheet back without asking its owner.
        """
        return self._sign(f"member {row.id} {row.uid} {campaign or ''}")

    def note_erased(self, ids: Iterable[int | str]) -> None:
        """Records that people, by Discord id, and sheets, by uid, were erased. Only a digest is kept."""
        digests = {self._erasure_digest(erased_id) for erased_id in ids}
        for digest in digests - self._read_erased_digests():
            self._table.session.add(Erased(server_id=self._table.caller.server_id, digest=digest))

    def erased(self, ids: Iterable[str | None]) -> set[str]:
        """Returns those of the Discord ids and sheet uids that /forget has erased here."""
        digests = self._read_erased_digests()
        if not digests:
            return set()
        return {given_id for given_id in ids if given_id and self._erasure_digest(given_id) in digests}

    def _read_erased_digests(self) -> set[str]:
        statement = select(Erased.digest).where(Erased.server_id == self._table.caller.server_id)
        return set(self._table.session.scalars(statement))

    def _erasure_digest(self, erased_id: int | str) -> str:
        return self._sign(f"erased {erased_id}")

    def _sign(self, text: str) -> str:
        return hmac.digest(self._secret.encode(), text.encode(), "sha256")[:16].hex()
