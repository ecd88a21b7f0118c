"""Words the preview of typed or pasted stats, and the forms that take them."""

from collections.abc import Iterator

from bot import limits
from bot.errors import Refusal
from bot.records.pastes import PastePreview
from bot.rules.sheets import System
from bot.text.names import listed
from bot.text.numbers import counted
from bot.ui import guesses
from bot.ui.card import Box, Button, Card, Form, FormSelect, Option, Row
from bot.ui.controls import Control
from bot.ui.sheets import STATS_BOX
from bot.ui.sizes import FORM_TEXT
from bot.ui.text import clip, dotted, escape, length

NAME_BOX = "name"
KNOWN_SELECT = "known"
HIDDEN = "hidden"  # one of its values
_LONGEST_LABEL = 120
_LONGEST_REMARKS = 500
_LONGEST_SUMMARY = 1_200  # of the entries that have no mark, so that those with one always show


class PasteNew(Control, word="paste"):
    """Opens the form for a new character's name and pasted sheet."""

    system: System
    npc: bool = False


class SubmitNew(Control, word="paste_new"):
    """Takes that form."""

    system: System
    npc: bool


class PickPiece(Control, word="paste_pick"):
    """Offers what else the entry that is chosen in its select could be."""

    draft_id: int


class ChangePiece(Control, word="paste_change"):
    """Makes the entry at that place what is chosen in its select."""

    draft_id: int
    place: int


class AnswerPaste(Control, word="paste_answer"):
    """Answers a preview's only question, and saves it."""

    draft_id: int
    is_first_guess: bool


class SavePaste(Control, word="paste_save"):
    """Saves the sheet as its preview shows it."""

    draft_id: int


class CancelPaste(Control, word="paste_cancel"):
    """Throws a preview away, and hands its text back."""

    draft_id: int


class OpenText(Control, word="paste_open"):
    """Opens a form with a preview's text."""

    draft_id: int


class SubmitText(Control, word="paste_text"):
    """Takes that form, in place of the preview's text."""

    draft_id: int


def new_form(opened_by: PasteNew, name: str, text: str) -> Form:
    """Returns the form for a new character, which starts with that name and text."""
    boxes: list[Box | FormSelect] = [Box(NAME_BOX, "Name", name, longest=limits.NAME), _text_box(text)]
    if opened_by.npc:
        options = [Option("No: keep it hidden", HIDDEN, chosen=True), Option("Yes", "known")]
        boxes.append(FormSelect(KNOWN_SELECT, "Do the players know of it?", options, is_list=True))
    submit = SubmitNew(opened_by.system, opened_by.npc)
    return submit.form(f"Paste a sheet for {opened_by.system.title()}", boxes, opened_by=opened_by)


def text_form(draft_id: int, character: str, text: str) -> Form:
    """Returns the form that changes a preview's text."""
    if length(text) > FORM_TEXT:
        raise Refusal("That text is too long for a form. Change its entries with the selects instead.")
    return SubmitText(draft_id).form(f"Edit {character}", [_text_box(text)], opened_by=OpenText(draft_id))


def preview_card(preview: PastePreview, pages: guesses.Pages, *, replaces: bool) -> Card:
    """Returns the sheet as it will be, with each guess marked, and the controls that change and save it."""
    parts = [part._replace(label=clip(part.label, _LONGEST_LABEL)) for part in preview.parts]
    preview = preview._replace(parts=parts)
    rows: list[Row] = [
        guesses.part_select(PickPiece(preview.draft_id), "Change an entry…", parts, preview.changing, pages)
    ]
    if preview.changing:
        control = ChangePiece(preview.draft_id, int(preview.changing.key))
        rows.append(guesses.choice_select(control, preview.changing, pages))
    return Card(
        f"{escape(preview.character)}, as I read it",
        list(_lines(preview)),
        footer=dotted(preview.campaign, "nothing is saved yet"),
        content=escape(_headline(preview)),
        rows=rows,
        buttons=_buttons(preview),
        private=True,
        replaces=replaces,
        overflow="The select below has the rest.",
    )


def _text_box(text: str) -> Box:
    example = "Paste it as you keep it in your notes. You will see any guess before it is saved."
    return Box(STATS_BOX, "Sheet", text, example, has_lines=True)


def _count_problems(preview: PastePreview) -> int:
    return sum(bool(part.problem) for part in preview.parts) + bool(preview.problem)


def _headline(preview: PastePreview) -> str:
    if preview.question:
        return preview.question.text
    problems = _count_problems(preview)
    if problems:
        return f"{counted(problems, 'problem')} to mend before this can be saved."
    if preview.is_empty:
        return "There is nothing here to save."
    marked = sum(bool(part.guess) for part in preview.parts)
    if marked:
        return f"Check {counted(marked, 'guess', 'guesses')}, then tap Save."
    return "Tap Save if this is right."


def _lines(preview: PastePreview) -> Iterator[str]:
    """Yields the entries that are certain as one paragraph, and then a line for each problem and guess."""
    certain = [part.label for part in preview.parts if not (part.guess or part.problem)]
    if certain:
        yield escape(clip(dotted(*certain), _LONGEST_SUMMARY))
        yield ""
    if preview.removed:
        removed = [clip(line, _LONGEST_LABEL // 2) for line in preview.removed]
        yield f"**Taken off the sheet:** {escape(listed(removed))}"
    if preview.problem:
        yield f"{guesses.PROBLEM} {escape(preview.problem)}"
    yield from (guesses.line(part) for part in preview.parts if part.problem)
    yield from (guesses.line(part) for part in preview.parts if part.guess and not part.problem)
    if preview.remarks:
        yield escape(clip(" ".join(preview.remarks), _LONGEST_REMARKS))
    legend = guesses.legend(preview.parts, "Save")
    if legend and not preview.question:
        yield ""
        yield from legend


def _buttons(preview: PastePreview) -> list[Button]:
    draft_id = preview.draft_id
    buttons = []
    if preview.question:
        first, second = preview.question.answers
        buttons.append(AnswerPaste(draft_id, is_first_guess=True).button(first, "primary"))
        buttons.append(AnswerPaste(draft_id, is_first_guess=False).button(second))
    elif not (_count_problems(preview) or preview.is_empty):
        buttons.append(SavePaste(draft_id).button("Save", "primary"))
    if length(preview.text) <= FORM_TEXT:
        buttons.append(OpenText(draft_id).button("Edit again"))
    buttons.append(CancelPaste(draft_id).button("Cancel"))
    return buttons
