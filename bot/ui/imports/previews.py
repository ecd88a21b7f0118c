"""Words the card that shows what /sheet import would do, and asks what it must."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.records.changes import Snapshot
from bot.records.guesses import Part
from bot.records.log import CharacterRef
from bot.records.previews import Preview, PreviewedColumn, PreviewedRow, PreviewedTab
from bot.records.rosters import RosterRow
from bot.rules.sheets import BLANK
from bot.text.names import listed
from bot.text.numbers import counted
from bot.ui import changes, guesses
from bot.ui.card import Button, Card, Option, Row
from bot.ui.guesses import FIRST_PAGES, GUESS, PROBLEM, Pages
from bot.ui.imports.controls import (
    CancelImport,
    ChangeImportPart,
    ConfirmImport,
    ImportBadRows,
    ImportGame,
    ImportNameOnly,
    ImportNamesakes,
    ImportSpelling,
    ImportTab,
    PickImportPart,
)
from bot.ui.text import bold, dotted, escape, unformatted

_OUTCOMES = ("new", "changed", "unchanged")
_TAB_BUTTONS = 5  # past this, a select takes their place
_TAB_OPTIONS = 25
_ERRORS_ABOVE_SHEETS = 10  # the others come last, where a long card goes on in a file


class _PreviewQuestion(NamedTuple):
    text: str
    buttons: list[Button]


def preview_card(preview: Preview, pages: Pages = FIRST_PAGES) -> Card:
    """Returns the preview. It has an Import button if no question is open and something can be imported."""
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
    elif _is_blocked(preview):
        errors = sum(len(_errors_of(tab)) for tab in preview.tabs)
        title = f"{counted(errors, 'error')} to settle before importing"
        small_print = "change a column or leave out what has an error, and Import will appear"
    else:
        title = _title_with_counts(preview)
        small_print = "nothing is changed until you tap Import"
        if preview.rows:
            buttons.append(ConfirmImport(preview.draft_id).button("Import", "primary"))
    lines += _warnings(preview)
    for tab in preview.tabs:
        lines += _tab_lines(tab, preview)
    lines += _later_errors(preview)
    rows += _selects(preview, pages)
    tab_choices = _tab_choices(preview)
    if tab_choices:
        rows.append(tab_choices)
    buttons += [*_spelling_buttons(preview), *_bad_row_buttons(preview), *_name_only_buttons(preview)]
    buttons.append(CancelImport(preview.draft_id).button("Cancel"))
    return Card(
        title, lines, footer=dotted(preview.campaign, small_print), rows=rows, buttons=buttons, private=True
    )


def revised_card(preview: Preview, pages: Pages) -> Card:
    """Returns the preview as a card that takes the place of the tapped one."""
    return replace(preview_card(preview, pages), replaces=True)


def _is_blocked(preview: Preview) -> bool:
    """Tells whether errors leave nothing to import."""
    return not preview.rows and any(map(_errors_of, preview.tabs))


def _errors_of(tab: PreviewedTab) -> list[str]:
    return [*tab.problems, *tab.row_problems]


def _parts(preview: Preview) -> list[Part]:
    """Returns all that can be changed about how the file is read."""
    if not preview.has_upload:
        return []
    parts = list(preview.file_parts)
    for tab in preview.tabs:
        parts += [each.part for each in tab.columns if not each.column.is_fixed]
    return parts


def _selects(preview: Preview, pages: Pages) -> Iterator[Row]:
    """Yields the select of what to change, and then that of what the picked part is."""
    parts = _parts(preview)
    if parts:
        pick = PickImportPart(preview.draft_id)
        yield guesses.part_select(pick, "Change a column…", parts, preview.changing, pages)
    if preview.changing:
        change = ChangeImportPart(preview.draft_id, preview.changing.key)
        yield guesses.choice_select(change, preview.changing, pages)


def _title_with_counts(preview: Preview) -> str:
    counts = Counter(map(_outcome_of, preview.rows))
    parts = [f"{counts[outcome]:,} {outcome}" for outcome in _OUTCOMES]
    return f"Import {', '.join(parts)}?"


def _next_question(preview: Preview) -> _PreviewQuestion | None:
    if preview.without_game:
        return _game_question(preview.draft_id, preview.without_game)
    if preview.namesakes:
        return _namesakes_question(preview.draft_id, preview.namesakes)
    return None


def _game_question(draft_id: int, names: Sequence[str]) -> _PreviewQuestion:
    who = escape(listed(names, most=5))
    text = f"**Which game is this for?** The file does not say for {who}."
    return _PreviewQuestion(text, [ImportGame(draft_id, game).button(game.title()) for game in BLANK])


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


def _spelling_buttons(preview: Preview) -> list[Button]:
    """Returns the buttons that settle the first doubtful name, where there are no selects to do it."""
    if preview.has_upload or not preview.doubts:
        return []
    doubt = preview.doubts[0]
    return [ImportSpelling(preview.draft_id, doubt.id, as_typed=False).button(f"Use {doubt.likely}")]


def _warnings(preview: Preview) -> Iterator[str]:
    """Yields what must be said at the top, since the end of a long card is cut off."""
    exposed = _npcs_made_players(preview)
    if exposed:
        yield (
            f"**Every player could read {escape(listed(exposed, most=5))}**, whom the file lists "
            "among its NPCs. To keep them NPCs, cancel and leave the `npc` option out."
        )
    faulty = listed(tab.roster.title for tab in preview.tabs if not (tab.is_taken or tab.left_out))
    if faulty and preview.rows:
        yield f"{PROBLEM} **Left out, for the errors below**: {escape(faulty)}"
    for tab in preview.tabs:
        yield from map(escape, tab.roster.omissions)
    yield from guesses.legend([part._replace(problem="") for part in _parts(preview)], "Import")
    yield from (guesses.line(part) for part in preview.file_parts if part.guess)


def _npcs_made_players(preview: Preview) -> list[str]:
    """Returns the names of the file's NPCs that `npc:False` is about to put in the party."""
    names = []
    for tab in preview.tabs:
        for row in _taken_rows(tab, preview):
            if row.group in ("npc", "hidden") and not row.character.npc:
                names.append(row.character.name)
    return list(dict.fromkeys(names))


def _taken_rows(tab: PreviewedTab, preview: Preview) -> list[RosterRow]:
    if tab.left_out:
        return []
    return [row for row in tab.roster.rows if preview.with_name_only or not row.name_only]


def _tab_lines(tab: PreviewedTab, preview: Preview) -> Iterator[str]:
    """Yields one table's errors, how it was read and what it would change, or else that it is left out."""
    roster = tab.roster
    has_several_tabs = len(preview.tabs) > 1
    is_passed_over = tab.left_out or (bool(preview.rows) and not tab.is_taken)
    if has_several_tabs and is_passed_over:
        yield f"### {escape(roster.title)} is left out"
    elif has_several_tabs:
        yield f"### {escape(roster.title)}"
    if tab.left_out and roster.is_doubtful:
        yield f"{GUESS} No heading in it is plainly that of characters' names."
    if tab.is_taken and tab.row_problems:
        yield "**The rows with these errors are left out:**"
    for error in _errors_of(tab)[:_ERRORS_ABOVE_SHEETS]:
        yield f"{PROBLEM} {escape(error)}"
    if len(_errors_of(tab)) > _ERRORS_ABOVE_SHEETS:
        yield f"{PROBLEM} The others are listed at the end."
    if is_passed_over:
        return
    yield from _column_lines(tab.columns)
    yield from _npc_source_lines(_taken_rows(tab, preview))
    yield from map(escape, roster.remarks)
    name_only = [row for row in roster.rows if row.name_only]
    if name_only and not preview.with_name_only:
        yield f"**Skipped**, with nothing but a name: {escape(listed(map(_name_and_place, name_only)))}"
    heading = "*{}:*" if has_several_tabs else "### {}"
    yield from _character_lines(tab.rows, heading)
    if tab.unsound_rows and not tab.is_taken:
        yield heading.format("With errors")
        yield from map(_character_line, tab.unsound_rows)


def _later_errors(preview: Preview) -> Iterator[str]:
    """Yields the errors for which there was no room above the sheets."""
    errors = [error for tab in preview.tabs for error in _errors_of(tab)[_ERRORS_ABOVE_SHEETS:]]
    if errors:
        yield "### More errors"
    for error in errors:
        yield f"{PROBLEM} {escape(error)}"


def _name_and_place(row: RosterRow) -> str:
    return f"{row.character.name} ({row.place[0].lower()}{row.place[1:]})"


def _column_lines(columns: list[PreviewedColumn]) -> Iterator[str]:
    """Yields a line for each set of columns that were read alike. The guesses come first."""
    alike = defaultdict(list)
    for each in sorted(columns, key=lambda each: not each.part.guess):
        alike[each.becomes, each.part.guess].append(each.column.title)
    for (becomes, guess), titles in alike.items():
        label = f"{listed(titles, most=40)}: {becomes}"
        yield guesses.line(Part("", label, guess))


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
    """Returns buttons, or a select if there are many, that leave each tab out or put it back."""
    if len(preview.tabs) <= 1:
        return []
    choices = []
    for index, tab in enumerate(preview.tabs):
        if tab.roster.columns or not tab.problems:
            verb = "Put back" if tab.left_out else "Leave out"
            control = ImportTab(preview.draft_id, index, leave_out=not tab.left_out)
            choices.append((f"{verb} {tab.roster.title}", control))
    if len(choices) <= _TAB_BUTTONS:
        return [control.button(label) for label, control in choices]
    options = [Option(label, f"{control.tab}:{control.leave_out:d}") for label, control in choices]
    return ImportTab(preview.draft_id).select("Leave out a tab, or put one back", options[:_TAB_OPTIONS])


def _bad_row_buttons(preview: Preview) -> list[Button]:
    """Returns the button that leaves out or puts back the rows with errors, if there are sound ones too."""
    if preview.without_bad_rows and any(tab.row_problems for tab in preview.tabs):
        return [ImportBadRows(preview.draft_id, leave_out=False).button("Put back rows with errors")]
    if any(tab.rows and tab.row_problems for tab in preview.tabs):
        return [ImportBadRows(preview.draft_id, leave_out=True).button("Leave out rows with errors")]
    return []


def _name_only_buttons(preview: Preview) -> list[Button]:
    """Returns the button that adds or skips the rows with only a name, if a taken tab has any."""
    if not any(tab.rows and _has_name_only_rows(tab) for tab in preview.tabs):
        return []
    if preview.with_name_only:
        return [ImportNameOnly(preview.draft_id, wanted=False).button("Skip rows with only a name")]
    return [ImportNameOnly(preview.draft_id, wanted=True).button("Add the skipped rows")]


def _has_name_only_rows(tab: PreviewedTab) -> bool:
    return any(row.name_only for row in tab.roster.rows)
