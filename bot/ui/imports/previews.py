"""The card that shows what /sheet import would do, and asks what it must."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.records.previews import Preview, PreviewedRow, PreviewedTab
from bot.records.rosters import MAX_PROBLEMS, Column, RosterRow, Use
from bot.text.names import listed, quoted
from bot.text.numbers import counted
from bot.ui import changes
from bot.ui.card import Button, Card, Option, Row
from bot.ui.controls import Control
from bot.ui.text import bold, clip, dotted, escape, unformatted

_STATES = ("new", "changed", "unchanged")
_TAB_BUTTONS = 5  # past this, a select takes their place
_TAB_OPTIONS = 25
_USES: dict[Use, str] = {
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
    draft_id: int


class CancelImport(Control, word="cancel_import"):
    draft_id: int


class ImportTab(Control, word="import_tab"):
    """As a select, it has no `tab`, and the chosen value is both fields."""

    draft_id: int
    tab: int = -1
    leave_out: bool = True


class ImportNameOnly(Control, word="import_name_only"):
    draft_id: int
    wanted: bool


class ImportNamesakes(Control, word="import_namesakes"):
    draft_id: int
    as_npcs: bool


class ImportSpelling(Control, word="import_spelling"):
    draft_id: int
    doubt_id: int
    as_typed: bool


def preview_card(preview: Preview) -> Card:
    """Import appears once every question is answered."""
    rows = preview.details or [
        PreviewedRow(after.replace(sheet=old) if old else None, after) for old, after in preview.rows
    ]
    counts = Counter(map(_state, rows))
    question, answers = _question(preview)
    tabs = (
        [line for tab in preview.tabs for line in _tab(tab, preview)]
        if preview.tabs
        else _characters(rows, "### {}")
    )
    # Said at the top as well, since the end of a long card is cut off.
    faulty = listed(tab.roster.title for tab in preview.tabs if tab.problems)
    warning = [f"**Left out, for the problems below**: {escape(faulty)}"] if faulty else []
    # A phone shows the footer beside the buttons, when the question has scrolled away.
    small_print = unformatted(question[0]) if question else "nothing is changed until you tap Import"
    go = [ConfirmImport(preview.draft_id).button("Import", "primary")] if rows and not question else []
    return Card(
        "A question before importing"
        if question
        else f"Import {', '.join(f'{counts[s]:,} {s}' for s in _STATES)}?",
        [*question, *_overruled_npcs(preview), *warning, *_omissions(preview), *tabs],
        footer=dotted(preview.campaign, small_print),
        rows=[row for row in (answers, _tab_choices(preview)) if row],
        buttons=[*go, *_name_only_choice(preview), CancelImport(preview.draft_id).button("Cancel")],
        private=True,
    )


def revised_card(preview: Preview) -> Card:
    return replace(preview_card(preview), replaces=True)


def _omissions(preview: Preview) -> list[str]:
    return [escape(omission) for tab in preview.tabs for omission in tab.roster.omissions]


def _overruled_npcs(preview: Preview) -> list[str]:
    """Warns that `npc:False` is about to put the file's NPCs in the party."""
    names = [
        row.character.name
        for tab in preview.tabs
        for row in _taken_rows(tab, preview)
        if row.group in ("npc", "hidden") and not row.character.npc
    ]
    if not names:
        return []
    return [
        f"**Every player could read {escape(listed(dict.fromkeys(names), most=5))}**, whom the file lists "
        "among its NPCs. To keep them NPCs, cancel and leave the `npc` option out."
    ]


def _taken_rows(tab: PreviewedTab, preview: Preview) -> list[RosterRow]:
    if tab.left_out or tab.problems:
        return []
    return [row for row in tab.roster.rows if preview.with_name_only or not row.name_only]


def _npc_sources(rows: list[RosterRow]) -> Iterator[str]:
    """Says what made NPCs of rows that don't say so themselves."""
    for group, words in (("npc", "NPCs"), ("hidden", "Hidden NPCs")):
        sources = [row.group_source for row in rows if row.character.npc and row.group == group]
        if said := listed(dict.fromkeys(filter(None, sources)), most=5):
            yield f"**{words}**, going by {escape(said)}"


def _question(preview: Preview) -> tuple[list[str], list[Button]]:
    if npcs := preview.namesakes:
        names = escape(listed(npc.name + " (hidden)" * npc.hidden for npc in npcs))
        several = len(npcs) > 1
        return [
            f"**This campaign has {'NPCs' if several else 'an NPC'} called {names}**, and the file "
            "does not say who is one. Is that who it means? "
            "A player sheet would show its name and numbers to everyone.",
            "",
        ], [
            ImportNamesakes(preview.draft_id, True).button(f"Update the NPC{'s' * several}", "primary"),
            ImportNamesakes(preview.draft_id, False).button(f"Import as player sheet{'s' * several}"),
        ]
    if not preview.doubts:
        return [], []
    (doubt_id, typed, likely), *more = preview.doubts
    later = f" {counted(len(more), 'more question follows', 'more questions follow')}." if more else ""
    return [f"The file has {escape(quoted(typed))}. **Did you mean {escape(likely)}?**{later}", ""], [
        ImportSpelling(preview.draft_id, doubt_id, False).button(f"Use {likely}", "primary"),
        ImportSpelling(preview.draft_id, doubt_id, True).button("Keep as typed"),
    ]


def _tab(tab: PreviewedTab, preview: Preview) -> Iterator[str]:
    roster, is_out = tab.roster, tab.left_out or tab.problems
    if len(preview.tabs) > 1:
        yield f"### {escape(roster.title)}{' is left out' if is_out else ''}"
    if tab.problems:
        yield from (f"- {escape(problem)}" for problem in list(dict.fromkeys(tab.problems))[:MAX_PROBLEMS])
    if is_out:
        return
    yield from _columns(list(roster.columns.values()))
    yield from _npc_sources(_taken_rows(tab, preview))
    yield from map(escape, roster.remarks)
    if not preview.with_name_only and (labels := [row for row in roster.rows if row.name_only]):
        named = listed(f"{row.character.name} ({row.place[0].lower()}{row.place[1:]})" for row in labels)
        yield f"**Skipped**, with nothing but a name: {escape(named)}"
    yield from _characters(tab.rows, "### {}" if len(preview.tabs) == 1 else "*{}:*")


def _columns(columns: list[Column]) -> Iterator[str]:
    by_use = defaultdict(list)
    for column in columns:
        label = column.heading if column.use == "entry" else column.label
        by_use[column.use].append(clip(" ".join(label.split()), 64) or column.place)
    for use, words in _USES.items():
        if use in by_use:
            yield f"**{words}**: {escape(listed(by_use[use], most=40))}"


def _state(row: PreviewedRow) -> str:
    return "new" if row.before is None else "changed" if row.joins or row.before != row.after else "unchanged"


def _characters(rows: Sequence[PreviewedRow], heading: str) -> list[str]:
    lines = []
    for state in _STATES:
        if group := [line for row in rows if _state(row) == state for line in _character(row)]:
            lines += [heading.format(state.title()), *group]
    return lines


def _character(row: PreviewedRow) -> list[str]:
    before, after, joins, remarks = row
    name = after.name + ("" if after.owner_id else " (hidden NPC)" if after.hidden else " (NPC)")
    if before is None:
        stats = escape(", ".join(after.sheet.lines())) or "no stats"
        line = f"{bold(name)} ({after.sheet.system.title()}): {stats}"
    else:
        said = changes.differences(before.sheet, after.sheet)
        said += ["now hidden"] * (after.hidden and not before.hidden) + ["joins this party"] * joins
        line = f"{bold(name)}: {', '.join(said)}" if said else escape(name)
    return [line, *(f"*{escape(remark)}*" for remark in remarks)]


def _tab_choices(preview: Preview) -> Row:
    labels = {
        (at, not tab.left_out): f"{'Put back' if tab.left_out else 'Leave out'} {tab.roster.title}"
        for at, tab in enumerate(preview.tabs)
        if len(preview.tabs) > 1 and not tab.problems
    }
    if len(labels) <= _TAB_BUTTONS:
        return [ImportTab(preview.draft_id, *choice).button(label) for choice, label in labels.items()]
    options = [Option(label, f"{at}:{out:d}") for (at, out), label in labels.items()]
    return ImportTab(preview.draft_id).select("Leave out a tab, or put one back", options[:_TAB_OPTIONS])


def _name_only_choice(preview: Preview) -> list[Button]:
    if not any(row.name_only for tab in preview.tabs if tab.rows for row in tab.roster.rows):
        return []
    label = "Skip rows with only a name" if preview.with_name_only else "Add the skipped rows"
    return [ImportNameOnly(preview.draft_id, not preview.with_name_only).button(label)]
