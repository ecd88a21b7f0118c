"""The house rules in words."""

from bot.rules.house import HouseRules
from bot.rules.sheets import System
from bot.text.numbers import signed
from bot.ui.card import Card

# For each rule: its system, and what each setting means. A numeric rule has one meaning, under "".
MEANINGS: dict[str, tuple[System | None, dict[str, str]]] = {
    "cancellation": ("flux", {
        "override": "Harmonized and Disrupted beat the effects they clash with.",
        "mutual": "Both effects of a clashing pair drop out.",
    }),
    "explosions": ("flux", {
        "always": "Every 6 and every 1 adds a die.",
        "combat": "6s and 1s add a die only in combat.",
        "granted": "6s add a die when Resonant, 1s when Discordant, and both in combat.",
    }),
    "need_cap": ("flux", {
        "off": "Each tier of disadvantage needs one more success, without end.",
        "on": "Tiers never push the need past 4.",
    }),
    "overwhelming": ("flux", {
        "examples": "From 3 tiers up, add a die a tier (6 at most), then a success a tier.",
        "formula": "From 3 tiers up, add a die for each tier past 2 (6 at most), then a success a tier.",
    }),
    "sure_win": ("flux", {
        "two_or_more": "With need 1, being 2 or more tiers up always wins.",
        "exactly_two": "With need 1, being exactly 2 tiers up always wins; more is rolled.",
    }),
    "chain_on_zero": ("flux", {
        "on": "A win on a net of 0 keeps an action chain going.",
        "off": "A win on a net of 0 ends an action chain.",
    }),
    "critical_at": ("flux", {"": "The net for a critical, raised by each success needed past the first."}),
    "botch_at": ("flux", {"": "A loss this low, in which a 1 added a die, is a botch."}),
    "bleed_stacks": ("degree", {
        "on": "Each −10 on an attribute adds 1 to its bleed.",
        "off": "A second −10 on a bleeding attribute adds no bleed.",
    }),
    "unskilled": ("degree", {
        "minus_ten": "Whoever lacks the skill that a request asks for rolls it at −10.",
        "ignored": "Whoever lacks the skill that a request asks for rolls without it.",
    }),
    "mode": ("effort", {
        "advanced": "Qualities, tools, Supernal tags, boosts and Luck count.",
        "basic": "Only the three dice count.",
    }),
    "lock_sheets": (None, {
        "off": "Players edit their own sheets, tags, counters and statuses.",
        "on": "Only GMs edit the party's sheets, tags, counters and statuses.",
    }),
    "pings": (None, {
        "off": "Nobody is ever mentioned.",
        "on": "A request, a Defend and a turn in a fight mention the players concerned.",
    }),
}  # fmt: skip


def setting(rules: HouseRules, rule: str) -> str:
    value = getattr(rules, rule)
    if isinstance(value, bool):
        return "on" if value else "off"
    return signed(value) if isinstance(value, int) else str(value)


def meaning(rules: HouseRules, rule: str) -> str:
    meanings = MEANINGS[rule][1]
    return meanings.get("") or meanings[setting(rules, rule)]


def lines(rules: HouseRules, system: System | None) -> list[str]:
    of_system = [rule for rule, (owner, _) in MEANINGS.items() if owner == system]
    return [f"`{rule}` **{setting(rules, rule)}**: {meaning(rules, rule)}" for rule in of_system]


def changes(before: HouseRules, after: HouseRules) -> list[str]:
    return [
        f"`{rule}` {setting(before, rule)} → **{setting(after, rule)}**: {meaning(after, rule)}"
        for rule in MEANINGS
        if setting(before, rule) != setting(after, rule)
    ]


def rules_card(campaign: str | None, rules: HouseRules) -> Card:
    sections: dict[str, System | None] = {
        "Flux": "flux",
        "Degree": "degree",
        "Effort": "effort",
        "Every game": None,
    }
    body = ["\n".join([f"**{title}**", *lines(rules, system), ""]) for title, system in sections.items()]
    return Card(
        "House rules",
        [*body, "A GM changes them with `/campaign rules`."],
        footer=campaign or "The defaults",
        private=True,
    )


def rule_card(campaign: str | None, rules: HouseRules, rule: str) -> Card:
    choices = [f"`{value}` {text}" if value else text for value, text in MEANINGS[rule][1].items()]
    here = f"Here it is **{setting(rules, rule)}**. A GM changes it with `/campaign rules`."
    return Card(f"House rule · {rule}", [*choices, "", here], footer=campaign or "The defaults", private=True)
