"""Degree's page of /help, and what its house rules mean."""

from bot.ui.games.wording import HelpPage, RuleMeaning

PAGE = HelpPage(
    "Degree",
    """\
Add attribute, skill and modifier to 2d6 − 2d6. The sum is capped at ±10, and 0 succeeds.

`/degree test attribute:2 skill:1 modifier:-2`

**A failure** costs that many points of the attribute's reserve. Every 10 lost lower the score by 1, \
down to critical loss at −10 with an empty reserve.
**A −10** also bleeds 1 a turn. Turns pass when the GM says, never by the clock.
**/degree contest** has both sides test, and the higher degree wins.
**A modifier** beyond ±3 needs a reason. Standard attributes are 0 until set.""",
    see_also=("damage", "attacks", "odds"),
)

HOUSE_RULES: dict[str, RuleMeaning] = {
    "bleed_stacks": {
        "on": "Each −10 on an attribute adds 1 to its bleed.",
        "off": "A second −10 on a bleeding attribute adds no bleed.",
    },
    "unskilled": {
        "minus_ten": "Whoever lacks the skill that a request asks for rolls it at −10.",
        "ignored": "Whoever lacks the skill that a request asks for rolls without it.",
    },
    "recovery": "The points that each reserve gets back in an hour of rest. At 0 only a full rest helps.",
}
