"""The house rules in words. A game's own rules are worded in its package."""

from collections.abc import Iterable

from bot.rules.house import HouseRules
from bot.rules.sheets import System
from bot.text.numbers import signed
from bot.ui.card import Card
from bot.ui.games import WORDING
from bot.ui.games.wording import RuleMeaning

_NETS = ("critical_at", "botch_at")  # which are written with a sign
_RULES_OF_EVERY_GAME: dict[str, RuleMeaning] = {
    "lock_sheets": {
        "off": "Players edit their own sheets, tags, counters and statuses.",
        "on": "Only GMs edit the party's sheets, tags, counters and statuses.",
    },
    "pings": {
        "off": "No card mentions anyone, but for a reminder.",
        "on": "A request, a Defend and a turn in a fight mention the players concerned. "
        "An NPC's turn mentions the GMs.",
    },
    "remind": "The hours after which an open turn, Defend or request gets one reminder. 0 sends none.",
}


def _gather_meanings() -> dict[str, RuleMeaning]:
    meanings: dict[str, RuleMeaning] = {}
    for wording in WORDING.values():
        meanings.update(wording.house_rules)
    return meanings | _RULES_OF_EVERY_GAME


MEANINGS = _gather_meanings()  # by each rule's name


def rule_lines(rules: HouseRules, rule_names: Iterable[str]) -> list[str]:
    """Returns a line for each of the named rules, with its setting and what that means."""
    return [f"`{rule}` **{_setting(rules, rule)}**: {_meaning(rules, rule)}" for rule in rule_names]


def changes(before: HouseRules, after: HouseRules) -> list[str]:
    """Returns a line for each rule whose setting differs, with what the new setting means."""
    lines = []
    for rule in MEANINGS:
        old_setting = _setting(before, rule)
        new_setting = _setting(after, rule)
        if old_setting != new_setting:
            lines.append(f"`{rule}` {old_setting} → **{new_setting}**: {_meaning(after, rule)}")
    return lines


def game_title(game: System | None) -> str:
    """Returns the name of a campaign's game, or "none"."""
    if game is None:
        return "none"
    return WORDING[game].title


def rules_card(campaign: str | None, rules: HouseRules) -> Card:
    """Returns the card of all the house rules, with a section for each game that has any."""
    lines = []
    for wording in WORDING.values():
        if wording.house_rules:
            lines.append(_section(wording.title, rules, wording.house_rules))
    lines.append(_section("Every game", rules, _RULES_OF_EVERY_GAME))
    lines.append("A GM changes them with `/campaign rules`.")
    return Card("House rules", lines, footer=campaign or "The defaults", private=True)


def rule_card(campaign: str | None, rules: HouseRules, rule: str) -> Card:
    """Returns the card that explains each setting of one rule, and says which holds here."""
    meaning = MEANINGS[rule]
    if isinstance(meaning, str):
        lines = [meaning]
    else:
        lines = [f"`{setting}` {text}" for setting, text in meaning.items()]
    lines += ["", f"Here it is **{_setting(rules, rule)}**. A GM changes it with `/campaign rules`."]
    return Card(f"House rule · {rule}", lines, footer=campaign or "The defaults", private=True)


def _section(title: str, rules: HouseRules, rule_names: Iterable[str]) -> str:
    return "\n".join([f"**{title}**", *rule_lines(rules, rule_names), ""])


def _setting(rules: HouseRules, rule: str) -> str:
    """Returns a rule's value as cards write it, such as "on", "+3" or "basic"."""
    value = getattr(rules, rule)
    if isinstance(value, bool):
        return "on" if value else "off"
    if rule in _NETS:
        return signed(value)
    return str(value)


def _meaning(rules: HouseRules, rule: str) -> str:
    """Returns the sentence that explains a rule as it is set."""
    meaning = MEANINGS[rule]
    if isinstance(meaning, str):
        return meaning
    return meaning[_setting(rules, rule)]
