"""Cards for a campaign's import, and for exports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.records.changes import SceneChange
from bot.records.previews import Imported, RestorePreview, RestoreSummary
from bot.text.names import listed
from bot.text.numbers import counted
from bot.ui import actions, changes
from bot.ui.card import Card, File
from bot.ui.controls import Control
from bot.ui.previews import CancelImport
from bot.ui.sizes import FILE_BYTES, FILES
from bot.ui.text import bold, dotted, escape


class ConfirmRestore(Control, word="restore_campaign"):
    draft_id: int


class Rejoin(Control, word="rejoin"):
    campaign_id: int


def restore_preview_card(preview: RestorePreview) -> Card:
    state = changes.lines(SceneChange(before=preview.before, after=preview.after))
    replaced = [*state, *changes.by_character(preview.conditions, chains=True)]
    return Card(
        f"Import over {escape(preview.campaign)}?",
        [
            f"The file is of {bold(preview.source or 'a default campaign')}. It replaces the turn and house "
            "rules here, and the conditions of the characters that it holds.",
            *(["### Overwritten", *replaced] if replaced else ["As it happens, none of those differs."]),
            "",
            *([f"**New**: {escape(listed(preview.summary.new))}"] if preview.summary.new else []),
            *_summary(preview.summary),
        ],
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
    lines = _outcome(result) if result.logged.changes else []
    return [Card("The party", lines, private=True)] * bool(lines) + [_rejoin_card(result)] * bool(
        result.absent
    )


def export_card(title: str, lines: Sequence[str], files: Sequence[File]) -> Card:
    if len(files) > FILES or any(len(file.data) > FILE_BYTES for file in files):
        raise Refusal(
            f"That export is past Discord's limit of {FILES} files of {FILE_BYTES >> 20} MiB. "
            "/sheet export saves the sheets, by name if need be."
        )
    return Card(title, lines, files=files, private=True)


def sheets_export_card(count: int, form: str, pieces: Sequence[bytes]) -> Card:
    files = [
        File(f"sheets{f'-{part}' if len(pieces) > 1 else ''}.{form}", data)
        for part, data in enumerate(pieces, 1)
    ]
    return export_card(f"{counted(count, 'sheet')} exported", ["`/sheet import` reads it back."], files)


def campaign_export_card(campaign: bytes, log: bytes, cut_to: int | None, importable: bool) -> Card:
    lines = ["`/campaign import` reads the JSON, in any server. It holds your NPCs, hidden ones too."]
    if cut_to is not None:
        lines.append(f"The log holds the latest {cut_to:,} entries.")
    if not importable:
        lines.append("It is **too large to import** in one piece. `/sheet export` makes files that fit.")
    return export_card("Campaign exported", lines, [File("campaign.json", campaign), File("log.csv", log)])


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
    joined = [f"{bold(name)} joins the party." for name in result.joined]
    return [*joined, *(_summary(result.summary) if result.summary else ())]


def _summary(summary: RestoreSummary) -> Iterator[str]:
    for label, names, more in (
        ("Back in the party", summary.back, ""),
        ("Not in the party yet", summary.waiting, " Each player gets a **Rejoin** button."),
        ("Changed since the export", summary.kept, " Each keeps its present name and stats."),
        ("GMs added", summary.appointed, ""),
    ):
        if names:
            yield f"**{label}**: {escape(listed(names))}.{more}"
    if summary.erased:
        yield f"**Left out**, as `/forget` asked: {counted(summary.erased, 'sheet or GM', 'sheets or GMs')}."
