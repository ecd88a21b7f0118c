"""What each page of /help says. A game's own page is in its package, and `HelpPage` says how to write one."""

from bot.rules.flux import EFFECTS
from bot.rules.sheets import EXAMPLES
from bot.text.names import listed
from bot.ui.games import WORDING
from bot.ui.games.wording import HelpPage

GAME_PAGES: dict[str, HelpPage] = {system: wording.help_page for system, wording in WORDING.items()}
_SHEET_EXAMPLES = "\n".join(f"{wording.title}: `{EXAMPLES[system]}`" for system, wording in WORDING.items())
_FLUX_EFFECTS = listed((effect.title() for effect in EFFECTS), "or")

PAGES: dict[str, HelpPage] = {
    "start": HelpPage(
        "Your first minute",
        """\
**1. Start a campaign**, if you are the GM. It plays in this channel. For another, use **/help** there.
**2. Make a character.** You type only names and numbers.
**3. Play by tapping.** **/play** opens your character, with a button for each stat and weapon.

Or roll now, with no set-up:
`/flux check free:true`
`/degree test attribute:2`
`/effort roll tn:6 talent:d8 training:2d6`

**/help** has a page for each game, and for sheets, fights and more.""",
        see_also=("play", "sheets", "gm"),
        other_names=("help", "commands"),
    ),
    "play": HelpPage(
        "Playing by tapping",
        """\
**/play** opens your character in private, and so does **Act** on a fight's tracker. What you owe is on \
top. Tap a stat, a weapon, an action or a saved roll, and it is rolled for the table, with all that the \
selects show. They keep your last choice, but a tag or a boost is for one roll. In a fight it opens on your \
weapons and actions, and **Stats** has the rest.

**Again**, on a roll's card, repeats it from your sheet as it is now. A secret roll stays secret, and a \
boost is paid again.
**Roll** answers a GM's request. **Roll with…** lets you pick a quality, tool, tag or boost first.""",
        see_also=("saved", "combat"),
        other_names=("panel", "again", "buttons"),
    ),
    "saved": HelpPage(
        "Saved rolls",
        """\
`/saved add name:Example dice:2d6+3`
`/saved list`

Leave out `dice`, and your latest roll is kept with its options: a test, a contest or an attack. Roll it \
with **/saved roll**, or on **/play**. **/saved remove** frees the name.

A GM can add one as `shared`, and each player then rolls it with their own character. Your own wins over \
a shared one of that name. You can keep 100 in each campaign.""",
        see_also=("play", "dice"),
        other_names=("macros", "aliases"),
    ),
    **GAME_PAGES,
    "dice": HelpPage(
        "Any dice",
        """\
`/roll dice:2d6+3`
`/roll dice:d20+4 adv to hit; 2d6 damage`
`/roll dice:6#4d6dl1`

**Arithmetic:** `+ - * / ( )`. Division rounds down.
**Stats** go in by name, as they stand now: `d20+Strength`.
**Keep or drop:** `4d6kh3`, `kl`, `dh`, `dl`, and `d20 adv` or `d20 dis`.
**Add a die:** `3d6!` on each highest face, or `3d6e>4`.
**Reroll:** `2d6ro1` once, or `2d6rr<3` until clear.
**Floor and ceiling:** `4d6mi2`, `4d6ma5`. **Count:** `6d10>=8`.
**Labels** go in square brackets: `1d8 [cold] + 3`. **Words** after a roll, or after `#`, are its note.""",
        see_also=("saved", "secrets"),
        other_names=("roll", "rolls", "advantage", "formulas"),
    ),
    "odds": HelpPage(
        "Odds",
        """\
The exact chances, with a chart. Nothing is rolled or spent, and only you see them.

`/flux odds need:2 dice:1`
`/degree odds attribute:2 modifier:-1`
`/effort odds tn:6 talent:d8 training:2d6`

Each takes its roll's options, so names from your sheet work too. A roll's small print has the chance \
that it had, except against an NPC or a hidden difficulty.

`/luck` compares the dice so far with what was expected.""",
        see_also=tuple(WORDING),
        other_names=("chances", "probability", "luck"),
    ),
    "sheets": HelpPage(
        "Sheets",
        f"""\
**Make a character**, on **/help**, walks you through a sheet. **/sheet show** has **Add…** and **Change…**.

Or use **/sheet create**. Stats are names and values, split by commas or lines:
{_SHEET_EXAMPLES}
Any: `pool Ammo 12`, `weapon Sword 1d8`, `note Species: Human`
Degree and Effort: `stat Armor 3`

Its `like` option begins from the game's `starter`, or from another sheet.
**/sheet edit** takes pasted lists and tables. **/sheet set** changes a few stats.
**/sheet use** picks your character here.
**/sheet import** reads a spreadsheet with a Name column, and **/sheet export** gives you a copy.
`/sheet list` shows who is here.

A sheet belongs to the server. Its wounds, tags and statuses belong to each campaign.""",
        see_also=("pools", "attacks"),
        other_names=("characters", "stats", "import", "export"),
    ),
    "pools": HelpPage(
        "Pools and counters",
        """\
**A pool** has a maximum, and goes on the sheet: `pool Ammo 12`, `pool Mana = Will × 5`, \
`pool Momentum 3 each turn`. Flux's `HP 40` and Effort's `Body 10` need no keyword.

`/reserve show` has what is left. An action can cost points, and refill them. You can also spend on \
**/play**, and a GM refills with **/reserve heal**. `recovers 5`, after a pool's maximum, is what an hour \
of **/rest** gives back.

**A counter** starts at 0 and has no maximum: XP, coins, Void. **/counter** adds to it, or takes away.""",
        see_also=("actions", "damage", "sheets"),
        other_names=("hp", "mana", "ammo", "counters", "xp"),
    ),
    "combat": HelpPage(
        "Fights",
        """\
**1.** The GM names the opponents in **/fight start**. The party joins, and initiative is rolled.
**2.** The tracker shows whose turn it is. Tap **Act** to attack or roll, and **Next** when you are done.
**3.** If a card asks you to **Defend**, tap it: no die falls until then.
**4.** After the last turn, bleeds and statuses tick, and a new round begins.

**/fight show** posts the tracker again. A GM also has **Back**, **/fight add**, **/fight remove** and \
**/fight end**. Acting out of turn is allowed.""",
        see_also=("initiative", "attacks", "damage"),
        other_names=("fights", "battle", "tracker", "turns", "rounds"),
    ),
    "initiative": HelpPage(
        "Initiative",
        """\
It is rolled when a fight starts, and the tracker lists the order.

**Flux and Degree** roll it for everyone at once.
**Effort** asks each player to roll an ability against the opponents' highest `Initiative`. A success \
goes before them, and a failure after. The first turn begins when all have rolled, or at a GM's **Next**.

Whoever is down or away is skipped. A GM sets one place with **/fight order**, or rolls again for the \
next round with **/fight reroll**.""",
        see_also=("combat", "attacks"),
        other_names=("order",),
    ),
    "attacks": HelpPage(
        "Attacks",
        """\
Put a weapon on your sheet:
Flux: `weapon Longsword 1d8 with Attack`
Degree: `weapon Pistol 2d6+2 with Dexterity and Firearms`
Effort: `weapon Sword 1d8+1 with Swordplay`

In a fight, tap **Act** and the weapon, or use **/flux attack**, **/degree attack** or **/effort attack**. \
One card has the roll, the damage and what is left.

**Defend** comes first when a player's character rolls to resist, or another player attacks it.
**Injury check** follows a heavy hit in Flux.""",
        see_also=("actions", "damage", "combat"),
        other_names=("weapons", "defend", "injury"),
    ),
    "actions": HelpPage(
        "Actions",
        """\
An action is a spell, a heal, first aid or a reload. Make one with **Add…** on **/sheet show**, or type it:
Flux: `action Mend costs 4 MP heals 1d8 + Wisdom`
Degree: `action Grenade with Dexterity costs 1 Grenades deals 3d6 targets 4`
Effort: `action Bless with Prayer against 6 costs 1 Spirit gives Blessed +1 for 2 rounds`

On **/play**, choose its targets and tap it, or use **/act**. Its cost is paid first, hit or miss. One card \
has every target, and a GM can **Undo** it.

One that deals damage, or is against a stat, is an attack. You aim any other at the party, even at someone \
who is down. With no ally chosen, it is for you.""",
        see_also=("attacks", "pools", "effects"),
        other_names=("act", "spells", "magic", "first aid", "reload"),
    ),
    "damage": HelpPage(
        "Damage and healing",
        """\
A hit comes off **HP** in Flux, less DR. In Degree it comes off the **Endurance** reserve, and in Effort \
off **Body**, less Armor.

**/reserve damage** deals any other, as an `amount` or a `roll`, to one character or to several in `who`. \
A `bleed` repeats each turn, which in a fight is each round.
A GM's **/reserve heal** restores and stops the bleed. **/reserve stabilize** only stops it. A player does \
either with an action.

`/reserve show` has the party's reserves. Players see an NPC only as unhurt, hurt, badly hurt or down. \
A GM can **Undo** any of it.""",
        see_also=("actions", "pools", "effects"),
        other_names=("healing", "bleeding", "reserves", "wounds", "armor"),
    ),
    "effects": HelpPage(
        "Statuses and effects",
        f"""\
**/status** puts any label on a character, such as Prone, for some `rounds` or until it is removed. Its \
`modifier` counts in that character's rolls. Only a GM removes one that a GM set.

**In Flux**, Stunned means no actions, Slowed one a round, and Prone a success less on attacks. In a fight \
with no `rounds`, Off-Balance and Slowed end with this round, and Stunned with the next. **Stand** ends \
Prone for an action, whoever set it.

**/flux effect** sets \
{_FLUX_EFFECTS}, which change how the dice count. For one roll, use `effects`:
`/flux odds effects:harmonized`

Rounds count down as a fight's round ends, or at **/turn next**. \
**/sheet show** lists what a character has.""",
        see_also=("damage", "flux"),
        other_names=("statuses", "conditions", "stunned"),
    ),
    "secrets": HelpPage(
        "Secret rolls",
        """\
`/roll dice:d20 visibility:secret`

You and the GMs see a `secret` roll. Only the GMs see a `blind` one. Either way the table sees that a \
player rolled, and what the dice cost or deal waits.
**Reveal** posts that same roll for everyone, and deals it. **Apply** deals it and keeps the dice secret. \
Settle your own secret failure before that character rolls again.

Players never see an NPC's numbers, or a hidden NPC at all.""",
        see_also=("gm", "privacy"),
        other_names=("blind", "hidden", "visibility", "reveal", "apply"),
    ),
    "gm": HelpPage(
        "Running a game",
        """\
**Set up.** **Start a campaign**, on **/help**, makes you GM of this channel. **/sheet create** with `npc`, \
`hidden` or `count` makes NPCs, and `like` copies one. **/reserve board** posts a live board.
**Ask.** **/flux ask**, **/degree ask** and **/effort ask** post a card that each player taps once. \
`hidden` keeps the difficulty back.
**Fight.** **/fight start** posts the tracker, and **/play** runs your NPCs.
**Pass time.** Outside a fight, **/turn next** ticks bleeds and statuses, and **/rest** heals.
**Mend mistakes.** Tap **Undo**, or give **/undo** a number from `/log`.

Until there is a campaign, anyone with Manage Server is the GM.""",
        see_also=("combat", "sessions", "secrets", "rulings"),
        other_names=("campaigns", "npcs", "undo", "log", "requests", "ask"),
    ),
    "sessions": HelpPage(
        "From week to week",
        """\
**Opponents.** Keep each kind as a hidden NPC. **Fight**, on the GM's **/play**, makes fresh copies and \
starts the fight. So does **/fight start** with `3 Wolf`.
**Rest.** The GM's **/rest** heals the party, but no bleed and no ammunition. With `hours`, a pool gets what \
it `recovers`, as in `HP 40 recovers 5`, and Degree's reserves get the house rule `recovery`.
**Advance.** **Raise**, on **/play**, or **/sheet raise** raises a stat and pays for it from XP.
**Look back.** **/recap** posts the latest session, with a chart.
**Be absent.** **/sheet away** has turns and requests skip your character.
**Play by post.** The house rules `pings` and `remind` mention whoever must act.""",
        see_also=("gm", "pools", "combat"),
        other_names=("rest", "raise", "recap", "bestiary", "advancement", "away", "recovers"),
    ),
    "privacy": HelpPage(
        "Your data",
        """\
I keep this server's sheets, campaigns, saved rolls and log, with the Discord id and display name of \
whoever made each. I can't read messages, and I keep nothing from DMs.

**/sheet export** gives you a copy of your sheets.
**/forget** erases your data in this server. If you have left a server, ask whoever hosts this bot.
All of a server's data is erased 30 days after I am removed from it.""",
        other_names=("forget", "data"),
    ),
}
