"""Reads typed entries onto a Degree sheet."""

from functools import cached_property, partial

from bot.errors import Refusal
from bot.parsing.clauses.finding import split_action
from bot.parsing.games.degree_guesses import DegreeGuesser
from bot.parsing.grammar import OUT_OF, WITH, cut_at_with
from bot.parsing.meaning import Meanings
from bot.parsing.reader import NumberSection, SheetReader
from bot.parsing.splitting import split_entry, split_last_word, split_marked, without_keyword_colon
from bot.parsing.standard_names import StandardNames
from bot.parsing.with_clause import read_one_name, read_two_names
from bot.rules.degree import ATTRIBUTES, SCALE
from bot.rules.sheets.actions import Action
from bot.rules.sheets.degree import DegreeSheet, attribute_in_full, is_standard_attribute
from bot.rules.sheets.entries import MAIN, SheetEntry, Stat
from bot.rules.sheets.with_names import WithNames
from bot.text.headings import split_brackets, words_of
from bot.text.names import quoted, same_name
from bot.text.numbers import number, number_within


class DegreeMeanings(Meanings):
    """Reads Degree headings. An entry with no keyword is an attribute, whose name may be shortened."""

    STANDARD = StandardNames(
        dict.fromkeys(ATTRIBUTES, MAIN) | {"Armor": "stat"},
        customary={"armour": "Armor"},
    )
    ATTRIBUTES = ATTRIBUTES
    STANDARD_HEADINGS = ATTRIBUTES
    TELLING_KEYWORDS = ("skill",)

    @staticmethod
    def split(entry: str) -> Stat:
        return split_action(entry) or split_entry(without_keyword_colon(entry), _split_score)

    @classmethod
    def is_standard_heading(cls, heading: str) -> bool:
        return is_standard_attribute(words_of(heading))

    def adjusted(self, entry: SheetEntry) -> SheetEntry:
        """Spells out an attribute, and reads `skill Climbing (Agility) 2` as `2 with Agility`."""
        if entry.kind == MAIN:
            return entry._replace(name=attribute_in_full(entry.name))
        name, attribute = split_brackets(entry.name)
        is_new_skill = entry.kind == "skill" and not self.has("skill", entry.name)
        if is_new_skill and is_standard_attribute(attribute) and not WITH.search(entry.value):
            return SheetEntry("skill", name, f"{entry.value} with {attribute}")
        return entry

    def kinds_of(self, name: str) -> list[str]:
        kinds = super().kinds_of(name)
        if kinds == ["skill"] and is_standard_attribute(name):
            return [MAIN]
        return kinds

    def unsigned_namesake(self, entry: SheetEntry) -> SheetEntry | None:
        return None  # in Degree a sign is the usual spelling


class DegreeReader(SheetReader[DegreeSheet]):
    """Puts attributes, skills and plain stats on a sheet."""

    MEANINGS = DegreeMeanings
    GUESSER = DegreeGuesser
    EXAMPLE = "{} +3"

    def number_sections(self) -> list[NumberSection]:
        return [self.sheet.attributes, self.sheet.plain_stats, self.sheet.pools]

    def put_own(self, entry: SheetEntry) -> None:
        if entry.kind == "skill":
            self._put_skill(entry)
        elif entry.kind == "stat":
            self.put_plain_stat(self.sheet.plain_stats, entry)
        else:
            self._put_attribute(entry)

    def claim(self, name: str, section: NumberSection) -> str:
        if section is self.sheet.attributes:
            return super().claim(name, section)
        standard = same_name(name, ATTRIBUTES)
        if standard:
            raise Refusal(
                f"{standard} is an attribute, with its own reserve. Write {standard} +3, or rename this."
            )
        return super().claim(name, section)

    def read_action_with(self, text: str, *, is_attack: bool) -> tuple[str | None, str | None]:
        return read_two_names(text, self._with_names, "skill Firearms 0")

    def checked_action(self, action: Action) -> Action:
        """Also gives a skill its usual attribute, unless it is an attack's, which has one of its own."""
        if isinstance(action.against, int):
            raise Refusal(
                "A Degree test has no number to beat. Leave out “against”, or name the target's attribute, "
                "as in against Agility."
            )
        if action.is_attack or action.using or not action.skill:
            return action
        if action.skill not in self.sheet.skill_attributes:
            raise Refusal(
                f"{action.skill} has no usual attribute, so name one: with Intelligence and {action.skill}."
            )
        return action.replace(using=self.sheet.skill_attributes[action.skill])

    @classmethod
    def standard_spelling(cls, name: str) -> str:
        return super().standard_spelling(attribute_in_full(name))

    def check_links(self) -> None:
        """Refuses to make a stat or a pool of an attribute that a skill or an action is tested with."""
        attributes = set(self.sheet.all_attributes())
        actions = {name: action.using for name, action in self.sheet.all_actions().items()}
        for user, attribute in (*self.sheet.skill_attributes.items(), *actions.items()):
            if attribute is not None and attribute not in attributes:
                raise Refusal(f"{user} uses the attribute {attribute}. Change or remove it first.")

    @cached_property
    def _with_names(self) -> WithNames:
        return self.sheet.with_names()

    def _put_attribute(self, entry: SheetEntry) -> None:
        name = attribute_in_full(entry.name)
        if name not in ATTRIBUTES:
            _check_is_attribute(name, entry.value)
        score = number_within(entry.value, -SCALE, SCALE, name)
        spelling = self.claim(name, self.sheet.attributes)
        self.sheet.attributes[spelling] = score

    def _put_skill(self, entry: SheetEntry) -> None:
        typed_score, usual = cut_at_with(entry.value)
        score = number_within(typed_score, -SCALE, SCALE, entry.name)
        name = self.put_once(self.sheet.skills, entry.name, score)
        if usual is not None:
            self.do_later(partial(self._put_skill_with, name, usual))

    def _put_skill_with(self, skill: str, text: str) -> None:
        self.sheet.skill_attributes.pop(skill, None)
        attribute = read_one_name(attribute_in_full(text), self.sheet.all_attributes(), "an attribute")
        if attribute:
            self.sheet.skill_attributes[skill] = attribute


def _split_score(entry: str) -> Stat:
    return split_marked(entry) or split_last_word(entry)


def _check_is_attribute(name: str, value: str) -> None:
    """Refuses a value that can't be an attribute's, and points to the other kinds of entry."""
    score = number(value)
    if OUT_OF.fullmatch(value) or (score is not None and abs(score) > SCALE):
        raise Refusal(
            f"An attribute must be from −{SCALE} to +{SCALE}. For a plain number write stat {name} {value}, "
            f"and for points that run down, pool {name} {value}. For a tally such as XP, use /counter."
        )
    if score is None:
        raise Refusal(
            f"An attribute needs a whole number, not {quoted(value)}. Text goes in a note, as in "
            "note Species: Human, and a formula in a stat, as in stat Load = Strength × 2."
        )
