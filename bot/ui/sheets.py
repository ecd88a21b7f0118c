"""Words the cards and the form that show sheets."""

from dataclasses import replace

from bot.errors import Refusal
from bot.records.editing import WhichSheet
from bot.records.log import CharacterRef
from bot.records.views import CharacterView, Deletion, Listed, Roster
from bot.rules.flux import Chain
from bot.rules.pools import PoolReserve
from bot.rules.sheets import Sheet, Stat, System, as_text
from bot.text.names import listed
from bot.text.numbers import counted, unsigned
from bot.ui import conditions, reserves
from bot.ui.card import FAILURE, Box, Card, File, Form
from bot.ui.controls import CANCEL, Control
from bot.ui.making.controls import edit_buttons
from bot.ui.sizes import FORM_TEXT
from bot.ui.text import code_block, dotted, escape, length, name

STATS_BOX = "stats"
_LONGEST_SHOWN = 3_000


class SubmitForm(Control, word="form"):
    """Saves the form, unless the sheet has changed since that revision."""

    sheet_id: int
    revision: int


class OpenForm(Control, word="edit"):
    """Opens the form with the sheet as it is."""

    sheet_id: int


class EditAgain(Control, word="edit_again"):
    """Opens the form with the text on the tapped card, which was not saved."""

    sheet_id: int
    revision: int


class DeleteSheet(Control, word="delete_sheet"):
    """Deletes the sheet, unless it has changed since that revision."""

    sheet_id: int
    revision: int


class DeleteSheets(Control, word="delete_sheets"):
    """Deletes the sheets that its card lists, unless one has changed since."""

    draft_id: int


class TakeOffer(Control, word="take_offer"):
    """Adds the offered entry to the sheets in that range of ids."""

    first_id: int
    last_id: int


def kind(system: System, who: CharacterRef | None, *, owner_name: str | None = None) -> str:
    """Returns the line that gives a character's game, and its owner or that it is an NPC."""
    if who and who.npc and who.hidden:
        return dotted(system.title(), "hidden NPC")
    if who and who.npc:
        return dotted(system.title(), "NPC")
    return dotted(system.title(), escape(owner_name or ""))


def stats(sheet: Sheet) -> tuple[list[str], list[File]]:
    """Returns lines that show the stats as they would be typed, with a file if they are too long."""
    text = as_text(sheet)
    if not text:
        return ["No stats yet. **Add…**, on `/sheet show` and on the panel of `/play`, puts some on it."], []
    if length(text) > _LONGEST_SHOWN:
        return ["Its stats are in the attached file."], [File("stats.txt", text.encode())]
    return [code_block(text), *_formula_results(sheet)], []


def _formula_results(sheet: Sheet) -> list[str]:
    numbers = {**sheet.numbers(), **sheet.pool_sizes()}
    tiers = sheet.tiers()
    lines = []
    for stat, value in sheet.values().items():
        if not isinstance(value, str):
            continue
        line = f"{escape(stat)} comes to {unsigned(numbers[stat])}"
        if stat in tiers:
            line += f" (tier {tiers[stat]})"
        lines.append(line)
    for pool, rate in sheet.recovery_rates().items():
        if isinstance(sheet.pools[pool].recovers, str):
            lines.append(f"{escape(pool)} recovers {rate:,} an hour")
    return lines


def with_offer(card: Card, offer: Stat, first_id: int, last_id: int) -> Card:
    """Adds a line and a button that offer an entry to the sheets in that range of ids."""
    line = escape(f"No {offer.heading} yet. The game's formula is {offer.value}.")
    button = TakeOffer(first_id, last_id).button(f"Add {offer.heading}")
    return replace(card, lines=[*card.lines, line], buttons=[*card.buttons, button])


def sheet_card(view: CharacterView) -> Card:
    """Returns the card of /sheet show: a character's stats and condition."""
    stat_lines, files = stats(view.sheet)
    footer = view.campaign
    if not view.in_party:
        footer = dotted(footer, "not in its party")
    card = Card(
        escape(view.who.name),
        [kind(view.sheet.system, view.who, owner_name=view.owner_name), *stat_lines, *_condition_lines(view)],
        footer=footer,
        files=files,
        private=True,
    )
    if view.may_edit:
        card = replace(card, buttons=edit_buttons(WhichSheet(sheet_id=view.who.id)))
    offer = view.sheet.offer()
    if offer:
        return with_offer(card, offer, view.who.id, view.who.id)
    return card


def _condition_lines(view: CharacterView) -> list[str]:
    """Returns a line for each hurt reserve, one for the full pools, and one for statuses and the like."""
    condition = view.condition
    lines = list(reserves.hurt_lines(view))
    pools = [reserve for reserve in condition.reserves(view.sheet) if isinstance(reserve, PoolReserve)]
    full_pools = [reserves.line(pool) for pool in pools if not pool.hurt]
    if full_pools:
        lines.append(dotted(*full_pools))
    marks = conditions.marks(condition)
    if condition.chain != Chain():
        marks = dotted(marks, conditions.chain(condition.chain))
    if marks:
        lines.append(marks)
    return lines


def roster_card(roster: Roster) -> Card:
    """Returns the card of /sheet list."""
    sections = {
        "Party": [
            character for character in roster.characters if character.in_party and not character.who.npc
        ],
        "NPCs": [character for character in roster.characters if character.who.npc],
        "Your other sheets": [character for character in roster.characters if not character.in_party],
    }
    lines = []
    for title, characters in sections.items():
        if characters:
            lines.append(f"### {title}")
            lines += [_roster_line(roster, character) for character in characters]
    return Card(
        "Sheets", lines or ["None yet. `/play` helps you make one."], footer=roster.campaign, private=True
    )


def _roster_line(roster: Roster, character: Listed) -> str:
    owner_name = roster.owner_names.get(character.who.owner_id)
    return dotted(name(character.who), kind(character.system, character.who, owner_name=owner_name))


def form(view: CharacterView, *, text: str | None = None) -> Form:
    """Returns the form of /sheet edit. It holds the sheet, or `text` if that is given."""
    if text is None:
        text = as_text(view.sheet)
    if length(text) > FORM_TEXT:
        raise Refusal(f"{view.who.name}'s sheet is too long for a form. Use /sheet set and /sheet remove.")
    box = Box(STATS_BOX, "Stats, one a line", text, view.sheet.EXAMPLE, required=False, has_lines=True)
    submit = SubmitForm(view.who.id, view.revision)
    return submit.form(f"Edit {view.who.name}", [box], opened_by=OpenForm(view.who.id))


def delete_card(view: CharacterView) -> Card:
    """Asks whether to delete the character."""
    lines = []
    if view.plays_in and not view.in_party:
        lines.append(f"It is **not in this channel's campaign**, but in {escape(listed(view.plays_in))}.")
    lines.append("It leaves every campaign it plays in. A GM here can undo that.")
    return Card(
        f"Delete {escape(view.who.name)}?",
        lines,
        FAILURE,
        view.campaign,
        buttons=[DeleteSheet(view.who.id, view.revision).button("Delete", "danger"), CANCEL],
        private=True,
    )


def delete_several_card(deletion: Deletion) -> Card:
    """Asks whether to delete the characters, and names each."""
    names = [who.name for who in deletion.characters]
    lines = [escape(", ".join(names))]
    if all(who.npc for who in deletion.characters):
        lines.append("You can undo that.")
    else:
        lines.append("A player's sheet leaves every campaign it plays in. A GM here can undo that.")
    return Card(
        f"Delete {counted(len(names), 'sheet')}?",
        lines,
        FAILURE,
        deletion.campaign,
        buttons=[DeleteSheets(deletion.draft_id).button("Delete", "danger"), CANCEL],
        private=True,
    )
