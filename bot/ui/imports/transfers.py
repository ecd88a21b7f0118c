"""Cards for a campaign's import, and for exports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.records.changes import StateChange
from bot.records.previews import Imported, RestorePreview, RestoreSummary
from bot.records.views import LeftOut
from bot.text.names import listed
from bot.text.numbers import counted
from bot.ui import actions, changes
from bot.ui.card import Card, File
from bot.ui.controls import Control
from bot.ui.imports.previews import CancelImport
from bot.ui.sizes import BUTTONS, FILES, MESSAGE_BYTES
from bot.ui.text import bold, dotted, escape


class ConfirmRestore(Control, word="restore_campaign"):
    draft_id: int


class Rejoin(Control, word="rejoin"):
    campaign_id: int


class Appoint(Control, word="appoint"):
    entry_id: int  # of the import
    user_id: int


def restore_preview_card(preview: RestorePreview) -> Card:
    state = changes.lines(StateChange(before=preview.before, after=preview.after))
    replaced = [*state, *changes.by_character(preview.conditions, chains=True)]
    lines = [
        f"The file is of {bold(preview.source or 'a default campaign')}. It replaces the turn and house "
        "rules here, and the conditions of the characters that it holds.",
        *(["### Overwritten", *replaced] if replaced else ["As it happens, none of those differs."]),
        "",
    ]
    if preview.summary.new:
        lines.append(f"**New**: {escape(listed(preview.summary.new))}")
    lines += _summary(preview.summary)
    if preview.summary.other_gms:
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
    card = actions.done_in_private(result.logged)
    return card if result.logged.changes else replace(card, lines=_outcome(result) or card.lines)


def after_import(result: Imported) -> list[Card]:
    """These follow `imported`, which is drawn again from the log and so can hold only what is logged."""
    cards = []
    if result.logged.changes and (lines := _outcome(result)):
        cards.append(Card("The party", lines, private=True))
    if result.founded:
        founded = f"{bold(result.logged.campaign or '')} now plays in this channel, with you as its GM."
        cards.append(Card("A new campaign", [founded], private=True))
    if result.summary and result.summary.other_gms:
        cards.append(_appoint_card(result.logged.id, result.summary.other_gms))
    if result.absent:
        cards.append(_rejoin_card(result))
    return cards


def export_cards(title: str, lines: Sequence[str], files: Sequence[File]) -> list[Card]:
    """Spreads the files over as many messages as Discord's limits take."""
    batches: list[list[File]] = [[]]
    for file in files:
        size = sum(len(each.data) for each in (*batches[-1], file))
        if len(batches[-1]) == FILES or size > MESSAGE_BYTES:
            batches.append([])
        batches[-1].append(file)
    cards = [Card(title, lines, files=batches[0], private=True)]
    for number, batch in enumerate(batches[1:], 2):
        cards.append(Card(title, [f"Message {number} of {len(batches)}."], files=batch, private=True))
    return cards


def sheets_export_cards(count: int, form: str, pieces: Sequence[bytes]) -> list[Card]:
    line = "`/sheet import` reads it back."
    if len(pieces) > 1:
        line = f"It is in {len(pieces)} files, so that each fits an upload. `/sheet import` reads each back."
    return export_cards(f"{counted(count, 'sheet')} exported", [line], _numbered("sheets", form, pieces))


def campaign_export_cards(
    parts: Sequence[bytes], log: bytes, cut_to: int | None, left_out: LeftOut
) -> list[Card]:
    lines = ["`/campaign import` reads the JSON, in any server. It holds your NPCs, hidden ones too."]
    if len(parts) > 1:
        lines.append(
            f"It is in **{len(parts)} parts**, so that each fits an upload. Import all in one channel."
        )
    if cut_to is not None:
        lines.append(f"The log holds the latest {cut_to:,} entries.")
    lines += left_out_lines(left_out)
    files = [*_numbered("campaign", "json", parts), File("log.csv", log)]
    return export_cards("Campaign exported", lines, files)


def left_out_lines(left_out: LeftOut) -> list[str]:
    lines = []
    if left_out.waiting_rolls:
        rolls = counted(left_out.waiting_rolls, "secret or blind roll")
        lines.append(
            f"**Not in the export**: the cost of {rolls}, until you tap **Apply** or **Reveal** on `/play`."
        )
    if left_out.unseen_entries:
        lines.append("The exported log leaves out private threads, and channels that you can't view.")
    return lines


def _numbered(name: str, ending: str, pieces: Sequence[bytes]) -> list[File]:
    if len(pieces) == 1:
        return [File(f"{name}.{ending}", pieces[0])]
    return [File(f"{name}-{number}.{ending}", data) for number, data in enumerate(pieces, 1)]


def _appoint_card(entry_id: int, gms: dict[int, str | None]) -> Card:
    lines = ["An import appoints nobody, since a GM sees every secret and hidden NPC. The file also names:"]
    buttons = []
    for number, (user_id, name) in enumerate(list(gms.items())[:BUTTONS], 1):
        # Many phones show a mention as a bare id, so a name goes beside it where one is known.
        lines.append(f"{number}. {dotted(name and bold(name), f'<@{user_id}>')}")
        whom = name or f"no. {number}"
        label = "Appoint" if len(gms) == 1 else f"Appoint {whom}"
        buttons.append(Appoint(entry_id, user_id).button(label))
    if len(gms) > BUTTONS:
        lines.append(f"And {len(gms) - BUTTONS} more. `/campaign gm` appoints anyone.")
    return Card("Appoint its other GMs?", lines, buttons=buttons, private=True)


def _rejoin_card(result: Imported) -> Card:
    logged = result.logged
    return Card(
        f"{escape(logged.campaign or '')} was imported",
        [
            f"These did not come back into the party with it: {escape(listed(result.absent, most=40))}.",
            "If one is yours, tap **Rejoin**. It comes back in the condition that the file gives, and until "
            "then turns and requests skip it.",
        ],
        footer=dotted(f"By {logged.actor_name}", logged.campaign, f"#{logged.number}"),
        buttons=[Rejoin(logged.campaign_id).button("Rejoin", "primary")],
    )


def _outcome(result: Imported) -> list[str]:
    return list(_summary(result.summary)) if result.summary else []


def _summary(summary: RestoreSummary) -> Iterator[str]:
    if part := summary.part:
        yield f"**Part {part.number} of {part.of}**. Import each of the others in this channel, in any order."
    for label, names, more in (
        ("Back in the party", summary.back, ""),
        ("Not in the party yet", summary.waiting, " Each player gets a **Rejoin** button."),
        ("Changed since the export", summary.kept, " Each keeps its present name and stats."),
    ):
        if names:
            yield f"**{label}**: {escape(listed(names))}.{more}"
    if summary.erased:
        yield f"**Left out**, as `/forget` asked: {counted(summary.erased, 'sheet or GM', 'sheets or GMs')}."
