"""Cards for imports and exports."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.records.views import Preview
from bot.ui import changes
from bot.ui.card import Card, File
from bot.ui.controls import Control
from bot.ui.sizes import FILE_BYTES, FILES
from bot.ui.text import bold, dotted, escape


class ConfirmImport(Control, word="import"):
    draft_id: int


class CancelImport(Control, word="cancel_import"):
    draft_id: int


def preview_card(preview: Preview) -> Card:
    new, changed, unchanged = [], [], []
    for before, character in preview.rows:
        mark = "" if character.owner_id else " (hidden NPC)" if character.hidden else " (NPC)"
        name, after = character.name + mark, character.sheet
        if before is None:
            new.append(
                f"{bold(name)} ({after.system.title()}): {escape(', '.join(after.lines())) or 'no stats'}"
            )
        elif before != after:
            changed.append(f"{bold(name)}: {', '.join(changes.differences(before, after))}")
        else:
            unchanged.append(escape(name))
    sections = {"new": new, "changed": changed, "unchanged": unchanged}
    return Card(
        f"Import {', '.join(f'{len(rows):,} {what}' for what, rows in sections.items())}?",
        [line for what, rows in sections.items() if rows for line in (f"### {what.title()}", *rows)],
        footer=dotted(preview.campaign, "nothing is changed until you tap Import"),
        buttons=[
            ConfirmImport(preview.draft_id).button("Import", "primary"),
            CancelImport(preview.draft_id).button("Cancel"),
        ],
        private=True,
    )


def export_card(title: str, lines: Sequence[str], files: Sequence[File]) -> Card:
    if len(files) > FILES or any(len(file.data) > FILE_BYTES for file in files):
        raise Refusal(
            f"That export is past Discord's limit of {FILES} files of {FILE_BYTES >> 20} MiB. "
            "/sheet export saves the sheets, by name if need be."
        )
    return Card(title, lines, files=files, private=True)
