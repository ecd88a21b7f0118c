"""Describes a role whose members are GMs, and whom a card mentions to reach a campaign's GMs."""

from typing import Literal, NamedTuple

from bot.records.open_detail import OpenDetail


class GmRole(OpenDetail):
    """Holds a Discord role. It is also the detail of the entry that appoints or removes it."""

    type: Literal["role"] = "role"
    id: int
    name: str


class GmMentions(NamedTuple):
    """Holds the Discord ids of a campaign's GMs, and of the roles that make one."""

    user_ids: tuple[int, ...] = ()
    role_ids: tuple[int, ...] = ()


NO_GMS = GmMentions()
