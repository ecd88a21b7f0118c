"""Words the card that shows what /sheet import would do, and asks what it must."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.records.changes import Snapshot
from bot.records.log import CharacterRef
from bot.records.previews import Doubt, Preview, PreviewedRow, PreviewedTab
from bot.records.rosters import MAX_PROBLEMS, Column, ColumnUse, RosterRow
from bot.text.names import listed, quoted
from bot.text.numbers import counted
from bot.ui import changes
from bot.ui.card import Button, Card, Option, Row
from bot.ui.controls import Control
from bot.ui.text import bold, clip, dotted, escape, unformatted

_OUTCOMES = ("new", "changed", "unchanged")
_TAB_BUTTONS = 5  # past this, a select takes their place
_TAB_OPTIONS = 25
_USES: dict[ColumnUse, str] = {
    "name": "Names",
    "system": "System",
    "npc": "Who is an NPC",
    "hidden": "Who is a hidden NPC",
    "format": "Version of the file",
    "entry": "Stats",
    "stat": "Plain numbers, being off the game's scale",
    "pool": "Pools",
    "note": "Notes, which are never rolled",
    "row numbers": "Left out, as row numbers",
    "empty": "Left out, as empty",
    "no heading": "Left out, for want of a heading",
}


class ConfirmImport(Control, word="import"):
    """Imports the previewed sheets."""

    draft_id: int


class CancelImport(Control, word="cancel_import"):
    """Throws away a preview of sheets or of a campaign."""

    draft_id: int


class ImportTab(Control, word="import_tab"):
    """Leaves a tab out, or puts it back. As a select it has no `tab`, and the chosen value is both fields."""

    draft_id: int
    tab: int = -1
    leave_out: bool = True


class ImportNameOnly(Control, word="import_name_only"):
    """Adds or skips the rows that have nothing but a name."""

    draft_id: int
    wanted: bool


class ImportNamesakes(Control, word="import_namesakes"):
    """Answers whether rows with the name of an NPC mean that NPC."""

    draft_id: int
    as_npcs: bool


class ImportSpelling(Control, word="import_spelling"):
    """Answers whether a doubtful name is kept as typed."""

    draft_id: int
    doubt_id: int
    as_typed: bool


class _PreviewQuestion(NamedTuple):
    text: str
    buttons: list[Button]


def preview_card(preview: Preview) -> Card:
    """Returns the preview. It asks one question at a time, and has an Import button once none is left."""
    question = _next_question(preview)
    lines = []
    rows: list[Row] = []
    buttons = []
    if question:
        title = "A question before importing"
        lines += [question.text, ""]
        rows.append(question.buttons)
        # A phone shows the footer beside the buttons, when the question has scrolled away.
        small_print = unformatted(question.text)
    else:
        title = _title_with_counts(preview)
        small_print = "nothing is changed until you tap Import"
        if preview.rows:
            buttons.append(ConfirmImport(preview.draft_id).button("Import", "primary"))
    lines += _warnings(preview)
    for tab in preview.tabs:
        lines += _tab_lines(tab, preview)
    tab_choices = _tab_choices(preview)
    if tab_choices:
        rows.append(tab_choices)
    buttons += _name_only_buttons(preview)
    buttons.append(CancelImport(preview.draft_id).button("Cancel"))
    return Card(
        title, lines, footer=dotted(preview.campaign, small_print), rows=rows, buttons=buttons, private=True
    )


def revised_card(preview: Preview) -> Card:
    """Returns the preview as a card that takes the place of the tapped one."""
    return replace(preview_card(preview), replaces=True)


def _title_with_counts(preview: Preview) -> str:
    counts = Counter(map(_outcome_of, preview.rows))
    parts = [f"{counts[outcome]:,} {outcome}" for outcome in _OUTCOMES]
    return f"Import {', '.join(parts)}?"


def _next_question(preview: Preview) -> _PreviewQuestion | None:
    if preview.namesakes:
        return _namesakes_question(preview.draft_id, preview.namesakes)
    if preview.doubts:
        return _spelling_question(preview.draft_id, preview.doubts)
    return None


def _namesakes_question(draft_id: int, npcs: Sequence[CharacterRef]) -> _PreviewQuestion:
    names = escape(listed(map(_npc_name, npcs)))
    what = "an NPC"
    plural = ""
    if len(npcs) > 1:
        what = "NPCs"
        plural = "s"
    text = (
        f"**This campaign has {what} called {names}**, and the file does not say who is one. "
        "Is that who it means? A player sheet would show its name and numbers to everyone."
    )
    buttons = [
        ImportNamesakes(draft_id, as_npcs=True).button(f"Update the NPC{plural}", "primary"),
        ImportNamesakes(draft_id, as_npcs=False).button(f"Import as player sheet{plural}"),
    ]
    return _PreviewQuestion(text, buttons)


def _npc_name(npc: CharacterRef) -> str:
    if npc.hidden:
        return f"{npc.name} (hidden)"
    return npc.name


def _spelling_question(draft_id: int, doubts: Sequence[Doubt]) -> _PreviewQuestion:
    doubt, *later = doubts
    text = f"The file has {escape(quoted(doubt.typed))}. **Did you mean {escape(doubt.likely)}?**"
    if later:
        text += f" {counted(len(later), 'more question follows', 'more questions follow')}."
    buttons = [
        ImportSpelling(draft_id, doubt.id, as_typed=False).button(f"Use {doubt.likely}", "primary"),
        ImportSpelling(draft_id, doubt.id, as_typed=True).button("Keep as typed"),
    ]
    return _PreviewQuestion(text, buttons)


def _warnings(preview: Preview) -> Iterator[str]:
    """Yields what must be said at the top, since the end of a long card is cut off."""
    exposed = _npcs_made_players(preview)
    if exposed:
        yield (
            f"**Every player could read {escape(listed(exposed, most=5))}**, whom the file lists "
            "among its NPCs. To keep them NPCs, cancel and leave the `npc` option out."
        )
    faulty = listed(tab.roster.title for tab in preview.tabs if tab.problems)
    if faulty:
        yield f"**Left out, for the problems below**: {escape(faulty)}"
    for tab in preview.tabs:
        yield from map(escape, tab.roster.omissions)


def _npcs_made_players(preview: Preview) -> list[str]:
    """Returns the names of the file's NPCs that `npc:False` is about to put in the party."""
    names = []
    for tab in preview.tabs:
        for row in _taken_rows(tab, preview):
            if row.group in ("npc", "hidden") and not row.character.npc:
                names.append(row.character.name)
    return list(dict.fromkeys(names))


def _taken_rows(tab: PreviewedTab, preview: Preview) -> list[RosterRow]:
    if tab.left_out or tab.problems:
        return []
    return [row for row in tab.roster.rows if preview.with_name_only or not row.name_only]


def _tab_lines(tab: PreviewedTab, preview: Preview) -> Iterator[str]:
    """Yields how one table was read and what it would change, or else why it is left out."""
    roster = tab.roster
    has_several_tabs = len(preview.tabs) > 1
    if tab.left_out or tab.problems:
        if has_several_tabs:
            yield f"### {escape(roster.title)} is left out"
        for problem in list(dict.fromkeys(tab.problems))[:MAX_PROBLEMS]:
            yield f"- {escape(problem)}"
        return
    if has_several_tabs:
        yield f"### {escape(roster.title)}"
    yield from _column_lines(list(roster.columns.values()))
    yield from _npc_source_lines(_taken_rows(tab, preview))
    yield from map(escape, roster.remarks)
    name_only = [row for row in roster.rows if row.name_only]
    if name_only and not preview.with_name_only:
        yield f"**Skipped**, with nothing but a name: {escape(listed(map(_name_and_place, name_only)))}"
    heading = "*{}:*" if has_several_tabs else "### {}"
    yield from _character_lines(tab.rows, heading)


def _name_and_place(row: RosterRow) -> str:
    return f"{row.character.name} ({row.place[0].lower()}{row.place[1:]})"


def _column_lines(columns: list[Column]) -> Iterator[str]:
    """Yields a line for each use, with the columns that have it."""
    by_use = defaultdict(list)
    for column in columns:
        label = column.heading if column.use == "entry" else column.label
        by_use[column.use].append(clip(" ".join(label.split()), 64) or column.place)
    for use, words in _USES.items():
        if use in by_use:
            yield f"**{words}**: {escape(listed(by_use[use], most=40))}"


def _npc_source_lines(rows: list[RosterRow]) -> Iterator[str]:
    """Says what made NPCs of rows that don't say so themselves."""
    for group, words in (("npc", "NPCs"), ("hidden", "Hidden NPCs")):
        sources = [
            row.group_source for row in rows if row.character.npc and row.group == group and row.group_source
        ]
        if sources:
            yield f"**{words}**, going by {escape(listed(dict.fromkeys(sources), most=5))}"


def _outcome_of(row: PreviewedRow) -> str:
    if row.before is None:
        return "new"
    if row.joins or row.before != row.after:
        return "changed"
    return "unchanged"


def _character_lines(rows: Sequence[PreviewedRow], heading: str) -> Iterator[str]:
    """Yields the new, the changed and the unchanged characters. `heading` has {} for that word."""
    for outcome in _OUTCOMES:
        group = [row for row in rows if _outcome_of(row) == outcome]
        if group:
            yield heading.format(outcome.title())
        for row in group:
            yield _character_line(row)
            yield from (f"*{escape(remark)}*" for remark in row.remarks)


def _character_line(row: PreviewedRow) -> str:
    """Gives a new character's stats, or what changes for a known one."""
    name = _marked_name(row.after)
    sheet = row.after.sheet
    if row.before is None:
        stats = escape(", ".join(sheet.lines())) or "no stats"
        return f"{bold(name)} ({sheet.system.title()}): {stats}"
    differences = changes.differences(row.before.sheet, sheet)
    if row.after.hidden and not row.before.hidden:
        differences.append("now hidden")
    if row.joins:
        differences.append("joins this party")
    if not differences:
        return escape(name)
    return f"{bold(name)}: {', '.join(differences)}"


def _marked_name(snapshot: Snapshot) -> str:
    if snapshot.owner_id:
        return snapshot.name
    if snapshot.hidden:
        return f"{snapshot.name} (hidden NPC)"
    return f"{snapshot.name} (NPC)"


def _tab_choices(preview: Preview) -> Row:
    """Returns buttons, or a select if there are many, that leave each sound tab out or put it back."""
    if len(preview.tabs) <= 1:
        return []
    choices = []
    for index, tab in enumerate(preview.tabs):
        if not tab.problems:
            verb = "Put back" if tab.left_out else "Leave out"
            control = ImportTab(preview.draft_id, index, leave_out=not tab.left_out)
            choices.append((f"{verb} {tab.roster.title}", control))
    if len(choices) <= _TAB_BUTTONS:
        return [control.button(label) for label, control in choices]
    options = [Option(label, f"{control.tab}:{control.leave_out:d}") for label, control in choices]
    return ImportTab(preview.draft_id).select("Leave out a tab, or put one back", options[:_TAB_OPTIONS])


def _name_only_buttons(preview: Preview) -> list[Button]:
    """Returns the button that adds or skips the rows with only a name, if a taken tab has any."""
    if not any(tab.rows and _has_name_only_rows(tab) for tab in preview.tabs):
        return []
    if preview.with_name_only:
        return [ImportNameOnly(preview.draft_id, wanted=False).button("Skip rows with only a name")]
    return [ImportNameOnly(preview.draft_id, wanted=True).button("Add the skipped rows")]


def _has_name_only_rows(tab: PreviewedTab) -> bool:
    return any(row.name_only for row in tab.roster.rows)
