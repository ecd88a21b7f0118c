"""What a server signs with its secret: who was in a party, and who asked to be erased."""

import hmac
from collections.abc import Iterable

from sqlalchemy import select

from bot.play.core.table import Table
from bot.store.models import Erased, Server, SheetRow


class Signer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._secret = (
            table.session.scalar(select(Server.secret).where(Server.id == table.caller.server_id)) or ""
        )

    def membership(self, row: SheetRow, campaign: str | None) -> str:
        """Shows that this sheet was in the party of a campaign of that name, on this server."""
        return self._sign(f"member {row.id} {row.uid} {campaign or ''}")

    def note_erased(self, ids: Iterable[int | str]) -> None:
        """Takes people's Discord ids and sheets' uids."""
        new = {self._sign(f"erased {each}") for each in ids} - self._erased_digests()
        self._table.session.add_all(Erased(server_id=self._table.caller.server_id, digest=d) for d in new)

    def erased(self, ids: Iterable[str | None]) -> set[str]:
        """Those of them that /forget has erased here."""
        digests = self._erased_digests()
        return {each for each in ids if digests and each and self._sign(f"erased {each}") in digests}

    def _erased_digests(self) -> set[str]:
        here = Erased.server_id == self._table.caller.server_id
        return set(self._table.session.scalars(select(Erased.digest).where(here)))

    def _sign(self, text: str) -> str:
        return hmac.digest(self._secret.encode(), text.encode(), "sha256")[:16].hex()
