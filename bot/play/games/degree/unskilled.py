"""The refusal of a Degree skill that a sheet lacks, which offers to roll without it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, NotOnSheet
from bot.play.core.table import Table
from bot.records.degree import unskilled_penalty
from bot.records.repeats import Repeat, UnskilledOffer
from bot.text.names import alternatives, valid_note


class LacksSkill(NotOnSheet):
    """A test names a skill that the character's sheet does not have."""

    def __init__(self, table: Table, character: Character, skill: str, skills: Iterable[str]) -> None:
        others = []
        if table.is_gm or not character.npc:
            others = list(skills)
        hint = alternatives(skill, others)
        way_out = f"{hint} /sheet set adds a skill, and a number works too.".strip()
        super().__init__(character, skill, others, way_out=way_out)


class MayGoUnskilled(Refusal):
    """The roller lacks a skill, and could make the same roll without it."""

    def __init__(self, message: str, offer: UnskilledOffer) -> None:
        super().__init__(message)
        self.offer = offer


@contextmanager
def offered(table: Table, new_roll: NewRoll[Any]) -> Iterator[None]:
    """Adds that offer to the refusal, if it is the roller that lacks the skill. A button holds one target."""
    try:
        yield
    except LacksSkill as lack:
        if lack.character is not new_roll.character or len(new_roll.targets) > 1:
            raise
        raise MayGoUnskilled(str(lack), _offer_of(table, new_roll, lack.character)) from None


def _offer_of(table: Table, new_roll: NewRoll[Any], roller: Character) -> UnskilledOffer:
    """Returns the roll as its button will make it. Words that another wrote, in a saved roll, stay behind."""
    repeat = Repeat(
        options=new_roll.options,
        character_id=roller.row.id,
        target_ids=tuple(target.row.id for target in new_roll.targets),
        visibility=new_roll.visibility,
    )
    the_callers = (None, table.caller.user_id)
    if new_roll.authors.note in the_callers:
        repeat = repeat.replace(note=valid_note(new_roll.note))
    if new_roll.authors.options not in the_callers:
        repeat = repeat.replace(options=repeat.options.without_words())
    # A campaign with an empty log may be a default one that this refusal is about to roll back.
    campaign_id = table.campaign.id if table.campaign.last_number else 0
    return UnskilledOffer(campaign_id, repeat, unskilled_penalty(table.state.rules))
