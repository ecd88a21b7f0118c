"""Fights, saved rolls, and cards that keep themselves current."""

import json
from secrets import token_hex

import sqlalchemy as sa
from alembic import op

from bot.text.names import unaccented

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _index_where("uq_campaigns_default", "campaigns", ["server_id"], "is_default", unique=True)
    _name_the_owners_of_snapshots()
    _index_fighters_and_what_is_unsettled()
    _make_choices_follow_ups()
    _mark_what_can_be_undone()
    _index_for_large_servers()
    _prepare_for_restores()
    _gather_the_live_cards()
    _remember_panels()
    _keep_saved_rolls()


def _index_where(name: str, table: str, columns: list[str], where: str, *, unique: bool = False) -> None:
    condition = sa.text(where)
    op.create_index(name, table, columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


def _name_the_owners_of_snapshots() -> None:
    for column in ("owner_before", "owner_after"):
        op.add_column("changes", sa.Column(column, sa.BigInteger))
    connection = op.get_bind()
    snapshots = sa.text(
        """SELECT entry_id, position, change FROM changes WHERE change LIKE '%"owner_id":%'"""
    )
    owners = []
    for entry_id, position, text in connection.execute(snapshots):
        change = json.loads(text)
        sides = {side: (change[side] or {}).get("owner_id") for side in ("before", "after")}
        owners.append({"entry": entry_id, "at": position} | sides)
    if owners:
        fill = "SET owner_before = :before, owner_after = :after WHERE entry_id = :entry AND position = :at"
        connection.execute(sa.text(f"UPDATE changes {fill}"), owners)


def _prepare_for_restores() -> None:
    connection = op.get_bind()
    for name, column, size in (("servers", "secret", 16), ("sheets", "uid", 8)):
        op.add_column(name, sa.Column(column, sa.Text, nullable=False, server_default=""))
        table = sa.table(name, sa.column("id", sa.BigInteger), sa.column(column))
        if rows := [
            {"key": key, column: token_hex(size)} for key in connection.scalars(sa.select(table.c.id))
        ]:
            connection.execute(table.update().where(table.c.id == sa.bindparam("key")), rows)
    op.add_column("standings", sa.Column("may_rejoin", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "erased",
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_erased_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "digest", name="pk_erased"),
    )


def _make_choices_follow_ups() -> None:
    """A Sacrifice choice now holds its roll's before and after, and is undone with that roll."""
    connection = op.get_bind()
    choices = sa.text(
        """SELECT choice.id, roll.detail, roll.undone_by FROM entries choice
        JOIN entries roll ON roll.campaign_id = choice.campaign_id AND roll.number = choice.refers_to
        WHERE choice.kind = 'choice'"""
    )
    rows = []
    for entry_id, text, undone_by in connection.execute(choices):
        after = json.loads(text)
        detail = {"type": "amendment", "before": after | {"choice": None}, "after": after}
        rows.append({"id": entry_id, "detail": json.dumps(detail), "undone": undone_by})
    if rows:
        fill = "UPDATE entries SET detail = :detail, undone_by = :undone WHERE id = :id"
        connection.execute(sa.text(fill), rows)


def _mark_what_can_be_undone() -> None:
    op.add_column("entries", sa.Column("stands_since", sa.BigInteger))
    op.execute(
        """UPDATE entries SET stands_since = number
        WHERE undone_by IS NULL AND kind <> 'undo' AND (
            kind IN ('ask', 'close', 'choice')
            OR (kind = 'roll' AND refers_to IS NOT NULL)
            OR (visibility = 'blind' AND revealed_in IS NULL)
            OR EXISTS (SELECT 1 FROM changes WHERE changes.entry_id = entries.id))"""
    )
    op.execute(  # an entry was restored by whatever undid the last undo of it
        """UPDATE entries SET stands_since = COALESCE((
            SELECT MAX(undo.undone_by) FROM entries undo
            WHERE undo.campaign_id = entries.campaign_id AND undo.refers_to = entries.number
            AND undo.kind = 'undo'), number)
        WHERE stands_since IS NOT NULL"""
    )
    columns = ["campaign_id", "stands_since", "number"]
    _index_where("ix_entries_standing", "entries", columns, "stands_since IS NOT NULL")
    op.add_column("changes", sa.Column("scene_of", sa.BigInteger))
    op.execute(
        """UPDATE changes SET scene_of = (SELECT campaign_id FROM entries WHERE id = changes.entry_id)
        WHERE sheet_id IS NULL"""
    )
    _index_where("ix_changes_scene", "changes", ["scene_of", "entry_id"], "scene_of IS NOT NULL")


def _gather_the_live_cards() -> None:
    numbers = ("server_id", "campaign_id", "number", "message_id", "channel_id")
    cards = op.create_table(
        "live_cards",
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in numbers),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Column("shown", sa.BigInteger, nullable=False),
        sa.Column("retired", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_live_cards_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint(*numbers[:4], name="pk_live_cards"),
    )
    _index_where("ix_live_cards_stale", "live_cards", ["server_id"], "due > shown")
    op.execute(
        "INSERT INTO live_cards SELECT server_id, id, 0, board_message_id, board_channel_id, 'board', "
        "board_due, board_shown, false FROM campaigns WHERE board_message_id IS NOT NULL"
    )
    requests = sa.text(
        "SELECT server_id, campaign_id, number, detail FROM entries "
        "JOIN campaigns ON campaigns.id = campaign_id WHERE kind = 'ask'"
    )
    rest = {"kind": "request", "due": 0, "shown": 0, "retired": False}
    rows = [
        dict(zip(numbers, key, strict=False)) | card | rest
        for *key, detail in op.get_bind().execute(requests)
        if (card := json.loads(detail)["card"])
    ]
    op.bulk_insert(cards, rows)
    op.add_column("campaigns", sa.Column("lost_card", sa.Text))
    op.execute("UPDATE campaigns SET lost_card = 'board' WHERE board_lost")
    for column in ("channel_id", "message_id", "due", "shown", "lost"):
        op.drop_column("campaigns", f"board_{column}")


def _index_for_large_servers() -> None:
    op.add_column("sheets", sa.Column("unaccented", sa.Text))
    connection = op.get_bind()
    names = connection.execute(sa.text("SELECT id, folded FROM sheets WHERE folded IS NOT NULL"))
    if rows := [{"id": sheet_id, "name": unaccented(folded)} for sheet_id, folded in names]:
        connection.execute(sa.text("UPDATE sheets SET unaccented = :name WHERE id = :id"), rows)
    op.drop_index("ix_sheets_server_id_owner_id", "sheets")
    op.create_index("ix_sheets_names", "sheets", ["server_id", "owner_id", "id", "system", "unaccented"])
    for name, column in (("ix_entries_sheet", "sheet_id"), ("ix_entries_target", "target_id")):
        op.drop_index(name, "entries")
        _index_where(name, "entries", [column, "campaign_id", "number"], f"{column} IS NOT NULL")


def _index_fighters_and_what_is_unsettled() -> None:
    op.add_column("standings", sa.Column("in_fight", sa.Boolean))
    _index_where("ix_standings_in_fight", "standings", ["campaign_id"], "in_fight")
    op.add_column("entries", sa.Column("unsettled", sa.Boolean))
    _index_where("ix_entries_unsettled", "entries", ["campaign_id", "number"], "unsettled")


def _keep_saved_rolls() -> None:
    op.create_table(
        "saved_rolls",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
        sa.Column("campaign_id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
        sa.Column("owner_id", sa.BigInteger, nullable=False),
        sa.Column("folded", sa.Text, nullable=False),
        sa.Column("saved", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_saved_rolls_campaign_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_saved_rolls"),
        sa.UniqueConstraint(
            "campaign_id", "owner_id", "folded", name="uq_saved_rolls_campaign_id_owner_id_folded"
        ),
        sqlite_autoincrement=True,
    )


def _remember_panels() -> None:
    key = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "panels",
        sa.Column("campaign_id", key, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("sheet_id", key, nullable=False),
        sa.Column("used_in", sa.BigInteger, nullable=False),
        sa.Column("memory", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_panels_campaign_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["sheet_id"], ["sheets.id"], name="fk_panels_sheet_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "user_id", "sheet_id", name="pk_panels"),
    )
    op.create_index("ix_panels_sheet_id", "panels", ["sheet_id"])
