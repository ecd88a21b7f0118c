"""Reads typed entries onto a Flux sheet."""

import re

from bot.errors import Refusal
from bot.parsing.clauses.finding import split_action
from bot.parsing.grammar import OUT_OF, has_pool_ending
from bot.parsing.meaning import Meanings
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.reader import NumberSection, SheetReader
from bot.parsing.splitting import split_entry, split_formula
from bot.parsing.standard_names import StandardNames
from bot.parsing.values import read_number_or_formula, read_pool
from bot.parsing.with_clause import read_one_name
from bot.rules.fights.flux import STATUSES
from bot.rules.flux import EFFECTS, MAX_POWER
from bot.rules.sheets.actions import Action
from bot.rules.sheets.entries import MAIN, SheetEntry, Stat
from bot.rules.sheets.flux import FORMULAS, MAX_CAS, STATS, FluxSheet
from bot.rules.sheets.formulas import Value
from bot.text.names import fold, same_name
from bot.text.numbers import within

# A dash inside a word belongs to the name, as in Hand-to-Hand.
_MINUS = re.compile(r" -|-[ 0-9]")
_STAT_BLOCK_LABELS = {
    "Health (HP)": "HP", "Mana (MP)": "MP", "Stamina (SP)": "SP", "Damage Reduction (DR)": "DR",
    "Physical Attack PL": "Attack", "Physical Defense": "Defense",
}  # fmt: skip
_CUSTOMARY_NAMES = {
    "health": "HP", "hit points": "HP", "mana": "MP", "mana points": "MP", "stamina": "SP",
    "stamina points": "SP", "damage reduction": "DR", "physical attack": "Attack", "defence": "Defense",
    "mental atk": "Mental Attack", "matk": "Mental Attack",
    "m attack": "Mental Attack", "m defense": "Mental Defense", "m def": "Mental Defense",
    "mental def": "Mental Defense", "mdef": "Mental Defense",
    **{f"{name.lower()} {ending}": name for name in FORMULAS for ending in ("pl", "power level")},
}  # fmt: skip


class FluxMeanings(Meanings):
    """Reads Flux headings. An entry with no keyword is a Power Level, and may be a formula."""

    STANDARD = StandardNames(
        dict.fromkeys((*STATS, *FORMULAS, "Initiative", "CAS", "DR"), MAIN),
        labels=_STAT_BLOCK_LABELS,
        customary=_CUSTOMARY_NAMES,
    )
    MAIN_TAKES_FORMULAS = True
    STANDARD_HEADINGS = (
        "Strength", "Combat", "Attack", "Defense", "Defence", "CAS", "Initiative", "Max HP", *FluxSheet.POOLS,
    )  # fmt: skip

    @staticmethod
    def split(entry: str) -> Stat:
        return split_action(entry) or split_entry(entry, split_formula)

    def adjusted(self, entry: SheetEntry) -> SheetEntry:
        """Sends a new `HP` to the sheet's own stat called `Max HP`, which would otherwise overrule it."""
        if entry.kind != MAIN or not self.known.is_pool(entry.name) or self.has(MAIN, entry.name):
            return entry
        if has_pool_ending(entry.value):
            return entry
        for known in self.known_entries:
            is_maximum = known.kind == MAIN and self.known.maximum_of(known.name)
            if is_maximum and fold(entry.name) in fold(known.name).replace("max", ""):
                return entry._replace(name=known.name)
        return entry


class FluxReader(SheetReader[FluxSheet]):
    """Puts Power Levels on a sheet. HP, MP and SP are kept among them, unless they refill or recover."""

    MEANINGS = FluxMeanings
    GUESSER = Guesser
    EXAMPLE = "{0} 6 or {0} = Combat + Strength"
    STATUSES = (*STATUSES, *map(str.title, EFFECTS))

    def number_sections(self) -> list[NumberSection]:
        return [self.sheet.powers, self.sheet.pools]

    def put_own(self, entry: SheetEntry) -> None:
        name = entry.name
        text = entry.value
        if _MINUS.search(name):
            raise Refusal("That dash would read as a minus in a sum. Leave it out of the name.")
        if self.sheet.is_pool(name) and (OUT_OF.fullmatch(text) or has_pool_ending(text, self.names)):
            self.put_pool(entry)
        elif self.sheet.maximum_of(name) and OUT_OF.fullmatch(text):
            self._put_power(name, read_pool(name, text, self.remarks).size)
        else:
            self._put_power(name, read_number_or_formula(name, text))

    def put_pool(self, entry: SheetEntry) -> None:
        pool = read_pool(entry.name, entry.value, self.remarks, self.names)
        if self.sheet.is_pool(entry.name) and not pool.ending:
            self._put_power(entry.name, pool.size)
        else:
            self.store_pool(entry.name, pool)

    def read_action_with(self, text: str, *, is_attack: bool) -> tuple[str | None, None]:
        names = list(self.sheet.values())
        if is_attack and fold(text) == "attack" and not same_name(text, names):
            return None, None  # which means Attack, once the sheet has it
        return read_one_name(text, names, "a stat"), None

    def checked_action(self, action: Action) -> Action:
        if isinstance(action.against, int):
            within(action.against, 0, MAX_POWER, "The Power Level after “against”")
        if action.using and action.against is None and not action.is_attack:
            raise Refusal(
                f"A Flux roll is a contest, so say what {action.using} is rolled against: a Power Level, "
                "as in against 10, or the target's stat, as in against Defense."
            )
        for status in action.gives:
            if status.modifier and fold(status.name) in EFFECTS:
                raise Refusal(
                    f"{status.name} is an effect, which changes the dice and takes no modifier. "
                    f"This works: gives {status.name} for 2 rounds."
                )
        return action

    def check_number(self, name: str, value: int, *, is_formula: bool) -> None:
        if fold(name) == "cas" and not is_formula:
            within(value, 1, MAX_CAS, name)
        super().check_number(name, value, is_formula=is_formula)

    def _put_power(self, name: str, value: Value) -> None:
        spelling = self.claim(name, self.sheet.powers)
        self.sheet.powers[spelling] = value
