"""Effort's page of /help, and what its house rules mean."""

from bot.ui.games.wording import HelpPage, RuleMeaning

PAGE = HelpPage(
    "Effort",
    """\
Roll a Talent die and two Training dice. Each that reaches the target is one Effort: 0 is a Botch, \
1 a Sacrifice, 2 a Success and 3 a Triumph.

`/effort roll tn:6 talent:d8 training:2d6`

**A Sacrifice** is your choice, by button: fail, or succeed at a cost.
**A quality and a tool** go on different dice, wherever they help most.
**Untrained** is 2d2: give a `category`. Anima, Gifted and Source need training, or a GM's `force`.
**A boost** raises all three dice one size for each point of a pool. **/effort save** rolls 3d4.
**Spend Luck** is on the card when it would help.
**A Supernal tag** makes Talent a d20 and is spent, unless you set `supernal` to False. \
On **/play** it is spent only if you choose it.""",
    see_also=("attacks", "pools", "odds"),
    other_names=("boost", "sacrifice", "supernal", "tags"),
)

HOUSE_RULES: dict[str, RuleMeaning] = {
    "mode": {
        "advanced": "Qualities, tools, Supernal tags, boosts and Luck count.",
        "basic": "Only the three dice count.",
    },
}
