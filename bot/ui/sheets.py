"""Cards about sheets."""

from dataclasses import replace

from bot.errors import Refusal
from bot.records.log import CharacterRef
from bot.records.views import CharacterView, Listed, Roster
from bot.rules.flux import Chain
from bot.rules.pools import PoolReserve
from bot.rules.sheets import EXAMPLES, Sheet, Stat, System, as_text
from bot.text.names import listed
from bot.text.numbers import unsigned
from bot.ui import conditions, reserves
from bot.ui.card import FAILURE, Card, File, Form
from bot.ui.controls import CANCEL, Control
from bot.ui.sizes import FORM_TEXT
from bot.ui.text import code_block, dotted, escape, length, name

_LONGEST_SHOWN = 3_000


class SubmitForm(Control, word="form"):
    sheet_id: int
    revision: int


class OpenForm(Control, word="edit"):
    sheet_id: int


class EditAgain(Control, word="edit_again"):
    sheet_id: int
    revision: int


class DeleteSheet(Control, word="delete_sheet"):
    sheet_id: int
    revision: int


class TakeOffer(Control, word="take_offer"):
    first_id: int
    last_id: int


def kind(system: System, who: CharacterRef | None, owner_name: str | None = None) -> str:
    npc = who and who.npc and ("hidden NPC" if who.hidden else "NPC")
    return dotted(system.title(), npc or escape(owner_name or ""))


def stats(sheet: Sheet) -> tuple[list[str], list[File]]:
    """In the stats grammar, so that it can be copied and typed back."""
    text = as_text(sheet)
    if not text:
        return [f"No stats yet. Add some with `/sheet edit`, such as `{EXAMPLES[sheet.system]}`."], []
    if length(text) > _LONGEST_SHOWN:
        return ["Its stats are in the attached file."], [File("stats.txt", text.encode())]
    numbers, tiers = sheet.numbers() | sheet.pool_sizes(), sheet.tiers()
    results = [
        f"{escape(n)} comes to {unsigned(numbers[n])}" + (f" (tier {tiers[n]})" if n in tiers else "")
        for n, value in sheet.values().items()
        if isinstance(value, str)
    ]
    return [code_block(text), *results], []


def with_offer(card: Card, offer: Stat, first_id: int, last_id: int) -> Card:
    line = escape(f"No {offer.heading} yet. The game's formula is {offer.value}.")
    button = TakeOffer(first_id, last_id).button(f"Add {offer.heading}")
    return replace(card, lines=[*card.lines, line], buttons=[*card.buttons, button])


def sheet_card(portrait: CharacterView) -> Card:
    condition = portrait.condition
    lines, files = stats(portrait.sheet)
    lines += reserves.hurt_lines(portrait)
    pools = (each for each in condition.reserves(portrait.sheet) if isinstance(each, PoolReserve))
    lines += filter(None, [dotted(*(reserves.line(pool) for pool in pools if not pool.hurt))])
    marks = dotted(
        conditions.marks(condition), condition.chain != Chain() and conditions.chain(condition.chain)
    )
    card = Card(
        escape(portrait.who.name),
        [kind(portrait.sheet.system, portrait.who, portrait.owner_name), *lines, *filter(None, [marks])],
        footer=dotted(portrait.campaign, not portrait.in_party and "not in its party"),
        files=files,
        private=True,
    )
    offer = portrait.sheet.offer()
    return with_offer(card, offer, portrait.who.id, portrait.who.id) if offer else card


def roster_card(roster: Roster) -> Card:
    def line_of(one: Listed) -> str:
        return dotted(name(one.who), kind(one.system, one.who, roster.owner_names.get(one.who.owner_id)))

    sections = {
        "Party": [c for c in roster.characters if c.in_party and not c.who.npc],
        "NPCs": [c for c in roster.characters if c.who.npc],
        "Your other sheets": [c for c in roster.characters if not c.in_party],
    }
    lines = [
        line for title, some in sections.items() if some for line in (f"### {title}", *map(line_of, some))
    ]
    return Card(
        "Sheets", lines or ["None yet. `/sheet create` makes one."], footer=roster.campaign, private=True
    )


def form(portrait: CharacterView, text: str | None = None) -> Form:
    text = as_text(portrait.sheet) if text is None else text
    if length(text) > FORM_TEXT:
        raise Refusal(
            f"{portrait.who.name}'s sheet is too long for a form. Use /sheet set and /sheet remove."
        )
    ids = SubmitForm(portrait.who.id, portrait.revision).ids
    return Form(f"Edit {portrait.who.name}", ids, text, EXAMPLES[portrait.sheet.system])


def late_form(late: Form) -> Card:
    """A form must be the first answer, so one that took too long is offered by a button."""
    button = OpenForm(int(late.ids[0])).button("Open the form", "primary")
    return Card(content="That took a moment.", buttons=[button], private=True)


def delete_card(portrait: CharacterView) -> Card:
    parties = escape(listed(portrait.plays_in))
    elsewhere = [f"It is **not in this channel's campaign**, but in {parties}."] * (not portrait.in_party)
    return Card(
        f"Delete {escape(portrait.who.name)}?",
        [*(elsewhere if parties else []), "It leaves every campaign it plays in. A GM here can undo that."],
        FAILURE,
        portrait.campaign,
        buttons=[DeleteSheet(portrait.who.id, portrait.revision).button("Delete", "danger"), CANCEL],
        private=True,
    )
