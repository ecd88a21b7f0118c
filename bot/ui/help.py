"""/help, and the welcome."""

from typing import NamedTuple

from bot.rules.house import HouseRules
from bot.rules.sheets import EXAMPLES, System
from bot.text.names import pick
from bot.ui import house
from bot.ui.card import SUCCESS, Card

_PAGES = {
    "start": ("Your first minute", f"""\
**1. Roll now**, with no set-up:
`/flux check`
`/degree test attribute:2`
`/effort roll tn:6 talent:d8 training:2d6`

**2. Make a sheet:**
`/sheet create name:Vex system:degree stats:{EXAMPLES["degree"]}`

**3. Roll by name.** Names complete as you type, and `str` is enough:
`/degree test attribute:Strength`

For more, give `/help` a topic: `flux`, `degree`, `effort`, `dice`, `sheets`, `gm`, `rulings` or \
`privacy`."""),
    "flux": ("Flux", f"""\
Roll 3d6. Each 5 or 6 is a success and each 1 or 2 takes one away. A 6 or a 1 adds a die. \
You win if the net reaches the need, usually 1.

`/sheet create name:Cleo system:flux stats:{EXAMPLES["flux"]}`
`/flux check need:2 dice:1`
`/flux contest power:Attack against:9`
`/flux effect effect:harmonized rounds:3`

**Contests** compare tiers, which begin at 5, 10, 25, 50, 100 and so on. Only the acting side rolls. \
Any advantage needs one success fewer; each tier of disadvantage needs one more.
**Pools** never fall under 1 die.
**In combat** you act up to CAS times a round, for as long as each action nets a success.
**Added dice go either way.** On 3 dice the chance of a success is 37.0% with none added, 35.3% with \
Resonant alone, 39.5% with Discordant alone and 38.1% with both."""),
    "degree": ("Degree", f"""\
Add attribute, skill and modifier to 2d6 − 2d6. The sum is capped at ±10, and 0 succeeds.

`/sheet create name:Oru system:degree stats:{EXAMPLES["degree"]}`
`/degree test attribute:Agility skill:Climbing modifier:-2 character:Oru`
`/reserve show`

**A failure** costs that many points of the attribute's reserve. Every 10 lost lower the score by 1, \
down to critical loss at −10 with an empty reserve.
**A −10** also bleeds 1 a turn. A turn is a GM's `/turn next`, never the clock.
**Healing** brings the score back and stops the bleed; stabilizing only stops it.
**A modifier** beyond ±3 needs a reason. Standard attributes are 0 until set."""),
    "effort": ("Effort", f"""\
Roll a Talent die and two Training dice. Each that reaches the target is one Effort: 0 is a Botch, \
1 a Sacrifice, 2 a Success and 3 a Triumph.

`/sheet create name:Ivy system:effort stats:{EXAMPLES["effort"]}`
`/effort roll tn:6 ability:Lockpicking quality:Agility`
`/effort tag count:1`

**A Sacrifice** is your choice, by button: fail, or succeed at a cost.
**A quality and a tool** go on different dice, wherever they help most. Write \
`Lockpicking (Skills) 2d8 with Agility and Picks` on the sheet and they come by themselves.
**Untrained** is 2d2: give a `category`. Anima, Gifted and Source need training, or a GM's `force`.
**A Supernal tag** makes Talent a d20 and is spent, unless you set `supernal` to False."""),
    "dice": ("Any dice", """\
`/roll dice:2d6+3`
`/roll dice:d20+4 adv to hit; 2d6 damage`
`/roll dice:6#4d6dl1`

**Arithmetic:** `+ - * / ( )`. Division rounds down.
**Stats** go in by name, as they stand now: `d20+Strength`.
**Keep or drop:** `4d6kh3`, `kl`, `dh`, `dl`, and `d20 adv` or `d20 dis`.
**Add a die:** `3d6!` on each highest face, or `3d6e>4`.
**Reroll:** `2d6ro1` once, or `2d6rr<3` until clear.
**Floor and ceiling:** `4d6mi2`, `4d6ma5`. **Count:** `6d10>=8`.
**Words** after a roll are its note, and nothing in them is rolled or added."""),
    "sheets": ("Sheets", f"""\
Stats are names and values, split by commas, semicolons or lines:
Flux: `{EXAMPLES["flux"]}`
Degree: `{EXAMPLES["degree"]}`
Effort: `{EXAMPLES["effort"]}`

**Pools:** `pool Ammo 12`, `pool Mana = Will × 5`, `pool Momentum 3 each turn`. Flux's `HP 40` and \
Effort's `Body 10` need no keyword.
**Weapons:** `weapon Pistol 2d6+2 with Dexterity and Firearms`. In Flux, `with` names a stat, and in \
Effort an ability.
**Plain numbers** in Degree and Effort: `stat Armor 3`.
**Notes** run to the end of their line: `note Species: Human`.

`/sheet edit` opens the whole sheet in a form, which takes pasted lists and tables.
`/sheet set` changes a few stats.
`/sheet use` picks your character in this campaign, and joins its party.
`/sheet import` reads a spreadsheet with a Name column and a row for each character.
`/sheet export` gives you a copy, and `/forget` erases your data in this server.

A sheet belongs to the server. Its wounds, tags and effects belong to each campaign."""),
    "gm": ("Running a game", """\
**Set up.** `/campaign create` makes you GM of this channel. `/sheet create` with `npc`, `hidden` or \
`count` makes NPCs, whose numbers players never see. `/reserve board` posts a live board.
**Ask.** `/flux ask`, `/degree ask` and `/effort ask` post a card that each player taps once. \
`hidden` keeps the difficulty back.
**Pass time.** `/turn next` ticks bleeds and effects and starts a new round. After that, tap Next turn.
**Keep secrets.** With `visibility`, a `secret` roll is for the roller and the GMs, and a `blind` one \
for the GMs alone, until someone taps Reveal.
**Mend mistakes.** Tap Undo, or use `/undo` with a number from `/log`.

Until there is a campaign, anyone with Manage Server is the GM."""),
    "privacy": ("Your data", """\
I keep this server's sheets, campaigns and log, with the Discord id and display name of whoever made each. \
I can't read messages, and I keep nothing from DMs.

`/sheet export` gives you a copy of your sheets.
`/forget` erases your data in this server. If you have left a server, ask whoever hosts this bot.
All of a server's data is erased 30 days after I am removed from it."""),
}  # fmt: skip
_SYSTEMS: dict[str, System] = {"flux": "flux", "degree": "degree", "effort": "effort"}

TOPICS = (*_PAGES, "rulings", *house.MEANINGS)
WELCOME = Card(
    "Threefold is at your table",
    ["Dice and character sheets for Flux, Degree and Effort.", "", _PAGES["start"][1]],
    SUCCESS,
)


class HostDetails(NamedTuple):
    """From the host's settings."""

    privacy_url: str | None = None
    contact: str | None = None

    def lines(self) -> list[str]:
        given = {
            "Privacy policy": self.privacy_url,
            "To have your data erased, or reach the host": self.contact,
        }
        return [f"{label}: {value}" for label, value in given.items() if value]


def help_card(
    typed: str | None, campaign: str | None, rules: HouseRules, host: HostDetails | None = None
) -> Card:
    topic = pick(typed or "start", TOPICS, "topic")
    if topic == "rulings":
        return house.rules_card(campaign, rules)
    if topic in house.MEANINGS:
        return house.rule_card(campaign, rules, topic)
    title, text = _PAGES[topic]
    here = ["", "**House rules here**", *house.lines(rules, _SYSTEMS[topic])] if topic in _SYSTEMS else []
    if host and host.lines() and topic in ("start", "privacy"):
        here = ["", *host.lines()]
    return Card(title, [text, *here], footer=campaign or "", private=True)
