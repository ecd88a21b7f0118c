"""Cards for a campaign's import, and for exports."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records.changes import StateChange
from bot.records.gms import GmRole
from bot.records.previews import Imported, RestorePreview, RestoreSummary
from bot.records.views import LeftOut
from bot.text.names import listed
from bot.text.numbers import counted
from bot.ui import changes, receipts
from bot.ui.card import Card, File
from bot.ui.controls import Control
from bot.ui.imports.controls import CancelImport
from bot.ui.sizes import BUTTONS, FILES, MESSAGE_BYTES
from bot.ui.text import bold, dotted, escape


class ConfirmRestore(Control, word="restore_campaign"):
    """Goes ahead with the import of a campaign that was previewed."""

    draft_id: int


class Rejoin(Control, word="rejoin"):
    """Brings the characters of whoever taps it back into an imported campaign's party."""

    campaign_id: int


class Appoint(Control, word="appoint"):
    """Makes a GM of someone whom an imported file names as one."""

    entry_id: int  # of the import
    user_id: int


class AppointRole(Control, word="appoint_role"):
    """Makes GMs of those with a role that an imported file names."""

    entry_id: int  # of the import
    role_id: int


def restore_preview_card(preview: RestorePreview) -> Card:
    """Returns the question that comes before a campaign's import, with all that it would overwrite."""
    overwritten = changes.lines(StateChange(before=preview.before, after=preview.after))
    overwritten += changes.by_character(preview.conditions, chains=True)
    overwritten += changes.turn_lines(preview.conditions)
    lines = [
        f"The file is of {bold(preview.source or 'a default campaign')}. It replaces the turn and house "
        "rules here, and the conditions of the characters that it holds."
    ]
    if overwritten:
        lines += ["### Overwritten", *overwritten]
    else:
        lines.append("As it happens, none of those differs.")
    lines.append("")
    if preview.summary.new:
        lines.append(f"**New**: {escape(listed(preview.summary.new))}")
    lines += _summary_lines(preview.summary)
    if preview.summary.other_gms or preview.summary.other_roles:
        lines.append("The file's other GMs are not appointed: you can do that next.")
    return Card(
        f"Import over {escape(preview.campaign)}?",
        lines,
        footer=dotted(preview.campaign, "nothing is changed until you tap Import"),
        buttons=[
            ConfirmRestore(preview.draft_id).button("Import", "primary"),
            CancelImport(preview.draft_id).button("Cancel"),
        ],
        private=True,
    )


def imported(result: Imported) -> Card:
    """Returns the private card of an import. If nothing changed, it tells of the party instead."""
    card = receipts.done_in_private(result.logged)
    summary = _summary_lines(result.summary)
    if summary and not result.logged.changes:
        return replace(card, lines=summary)
    return card


def after_import(result: Imported) -> list[Card]:
    """Returns the cards that follow `imported`, for all that the log does not hold.

    That card is drawn again from the log, so it would lose them.
    """
    cards = []
    summary = _summary_lines(result.summary)
    if summary and result.logged.changes:
        cards.append(Card("The party", summary, private=True))
    if result.founded:
        founded = f"{bold(result.logged.campaign or '')} now plays in this channel, with you as its GM."
        cards.append(Card("A new campaign", [founded], private=True))
    if result.summary and result.summary.other_gms:
        cards.append(_appoint_card(result.logged.id, result.summary.other_gms))
    if result.summary and result.summary.other_roles:
        cards.append(_appoint_roles_card(result.logged.id, result.summary.other_roles))
    if result.absent:
        cards.append(_rejoin_card(result))
    return cards


def export_cards(title: str, lines: Sequence[str], files: Sequence[File]) -> list[Card]:
    """Spreads the files over as many messages as Discord's limits take."""
    batches: list[list[File]] = [[]]
    for file in files:
        size = len(file.data) + sum(len(earlier.data) for earlier in batches[-1])
        if len(batches[-1]) == FILES or size > MESSAGE_BYTES:
            batches.append([])
        batches[-1].append(file)
    cards = [Card(title, lines, files=batches[0], private=True)]
    for number, batch in enumerate(batches[1:], 2):
        cards.append(Card(title, [f"Message {number} of {len(batches)}."], files=batch, private=True))
    return cards


def sheets_export_cards(count: int, form: str, pieces: Sequence[bytes]) -> list[Card]:
    """Returns the messages that carry exported sheets. `form` is the ending of the file names."""
    line = "`/sheet import` reads it back."
    if len(pieces) > 1:
        line = f"It is in {len(pieces)} files, so that each fits an upload. `/sheet import` reads each back."
    return export_cards(
        f"{counted(count, 'sheet')} exported", [line], _numbered_files("sheets", form, pieces)
    )


def campaign_export_cards(
    parts: Sequence[bytes], log: bytes, cut_to: int | None, left_out: LeftOut
) -> list[Card]:
    """Returns the messages that carry a campaign's export and its log.

    `cut_to` is how many entries the log holds, if it had to be cut.
    """
    lines = ["`/campaign import` reads the JSON, in any server. It holds your NPCs, hidden ones too."]
    if len(parts) > 1:
        lines.append(
            f"It is in **{len(parts)} parts**, so that each fits an upload. Import all in one channel."
        )
    if cut_to is not None:
        lines.append(f"The log holds the latest {cut_to:,} entries.")
    lines += left_out_lines(left_out)
    files = [*_numbered_files("campaign", "json", parts), File("log.csv", log)]
    return export_cards("Campaign exported", lines, files)


def left_out_lines(left_out: LeftOut) -> list[str]:
    """Warns of what a campaign has and its export does not."""
    lines = []
    if left_out.waiting_rolls:
        rolls = counted(left_out.waiting_rolls, "secret or blind roll")
        lines.append(
            f"**Not in the export**: the cost of {rolls}, until you tap **Apply** or **Reveal** on `/play`."
        )
    if left_out.unseen_entries:
        lines.append("The exported log leaves out private threads, and channels that you can't view.")
    return lines


def _numbered_files(name: str, ending: str, pieces: Sequence[bytes]) -> list[File]:
    """Returns a file for each piece, with a number in its name if there are several."""
    if len(pieces) == 1:
        return [File(f"{name}.{ending}", pieces[0])]
    return [File(f"{name}-{number}.{ending}", data) for number, data in enumerate(pieces, 1)]


def _appoint_card(entry_id: int, gms: dict[int, str | None]) -> Card:
    """Returns a card with a button to appoint each of the file's other GMs. `gms` has any name by id."""
    lines = ["An import appoints nobody, since a GM sees every secret and hidden NPC. The file also names:"]
    buttons = []
    for number, (user_id, name) in enumerate(list(gms.items())[:BUTTONS], 1):
        # Many phones show a mention as a bare id, so a name goes beside it where one is known.
        if name:
            lines.append(f"{number}. {bold(name)} · <@{user_id}>")
            label = f"Appoint {name}"
        else:
            lines.append(f"{number}. <@{user_id}>")
            label = f"Appoint no. {number}"
        if len(gms) == 1:
            label = "Appoint"
        buttons.append(Appoint(entry_id, user_id).button(label))
    if len(gms) > BUTTONS:
        lines.append(f"And {len(gms) - BUTTONS} more. `/campaign gm` appoints anyone.")
    return Card("Appoint its other GMs?", lines, buttons=buttons, private=True)


def _appoint_roles_card(entry_id: int, roles: Sequence[GmRole]) -> Card:
    """Returns a card with a button to appoint each of the file's GM roles."""
    lines = ["In the file, whoever has one of these roles is a GM. Here none is, until you appoint it:"]
    buttons = []
    for role in roles:
        # The mention shows what the role really is here, whatever the file calls it.
        lines.append(f"{bold(role.name)} · <@&{role.id}>")
        buttons.append(AppointRole(entry_id, role.id).button(f"Appoint {role.name}"))
    return Card("Appoint its GM roles?", lines, buttons=buttons, private=True)


def _rejoin_card(result: Imported) -> Card:
    """Returns the public card that asks players to bring their characters back into the party."""
    logged = result.logged
    return Card(
        f"{escape(logged.campaign or '')} was imported",
        [
            f"These did not come back into the party with it: {escape(listed(result.absent, most=40))}.",
            "If one is yours, tap **Rejoin**. It comes back in the condition that the file gives, and until "
            "then turns and requests skip it.",
        ],
        footer=receipts.entry_footer(logged),
        buttons=[Rejoin(logged.campaign_id).button("Rejoin", "primary")],
    )


def _summary_lines(summary: RestoreSummary | None) -> list[str]:
    """Says what a campaign's import does with each group of its characters."""
    if summary is None:
        return []
    lines = []
    part = summary.part
    if part:
        lines.append(
            f"**Part {part.number} of {part.of}**. Import each of the others in this channel, in any order."
        )
    if summary.back:
        lines.append(f"**Back in the party**: {escape(listed(summary.back))}.")
    if summary.waiting:
        names = escape(listed(summary.waiting))
        lines.append(f"**Not in the party yet**: {names}. Each player gets a **Rejoin** button.")
    if summary.kept:
        names = escape(listed(summary.kept))
        lines.append(f"**Changed since the export**: {names}. Each keeps its present name and stats.")
    if summary.erased:
        erased = counted(summary.erased, "sheet or GM", "sheets or GMs")
        lines.append(f"**Left out**, as `/forget` asked: {erased}.")
    return lines
