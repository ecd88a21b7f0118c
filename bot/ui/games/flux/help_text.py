"""Flux's page of /help, and what its house rules mean."""

from bot.ui.games.wording import HelpPage, RuleMeaning

PAGE = HelpPage(
    "Flux",
    """\
Roll 3d6. Each 5 or 6 is a success and each 1 or 2 takes one away. A 6 or a 1 adds a die. \
You win if the net reaches the need, usually 1.

`/flux check need:2 dice:1 free:true`
`/flux contest power:12 against:9 free:true`

**Contests** compare tiers, which begin at 5, 10, 25, 50, 100 and so on. Only the acting side rolls. \
Any advantage needs one success fewer; each tier of disadvantage needs one more. You always roll 1 die \
at least.
**In combat** you act up to CAS times a round, for as long as each action nets a success. A `free` roll \
is no action.
**Added dice go either way.** On 3 dice the chance of a success is 37.0% with none added, 35.3% with \
Resonant alone, 39.5% with Discordant alone and 38.1% with both.""",
    see_also=("attacks", "effects", "odds"),
    other_names=("tiers", "cas"),
)

HOUSE_RULES: dict[str, RuleMeaning] = {
    "cancellation": {
        "override": "Harmonized and Disrupted beat the effects they clash with.",
        "mutual": "Both effects of a clashing pair drop out.",
    },
    "explosions": {
        "always": "Every 6 and every 1 adds a die.",
        "combat": "6s and 1s add a die only in combat.",
        "granted": "6s add a die when Resonant, 1s when Discordant, and both in combat.",
    },
    "need_cap": {
        "off": "Each tier of disadvantage needs one more success, without end.",
        "on": "Tiers never push the need past 4.",
    },
    "overwhelming": {
        "examples": "From 3 tiers up, add a die a tier (6 at most), then a success a tier.",
        "formula": "From 3 tiers up, add a die for each tier past 2 (6 at most), then a success a tier.",
    },
    "sure_win": {
        "two_or_more": "With need 1, being 2 or more tiers up always wins.",
        "exactly_two": "With need 1, being exactly 2 tiers up always wins; more is rolled.",
    },
    "chain_on_zero": {
        "on": "A win on a net of 0 keeps an action chain going.",
        "off": "A win on a net of 0 ends an action chain.",
    },
    "critical_at": "The net for a critical, raised by each success needed past the first.",
    "botch_at": "A loss this low, in which a 1 added a die, is a botch.",
}
