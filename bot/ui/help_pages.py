"""What each page of /help says.

A command in code is an example, and must be safe for anyone to run in the middle of a game. One that could
hurt or change something is only named, in bold.
"""

from typing import NamedTuple

from bot.rules.sheets import EXAMPLES


class Page(NamedTuple):
    title: str
    text: str
    see_also: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()  # that people may type for it


PAGES = {
    "start": Page("Your first minute", f"""\
**1. Roll now**, with no set-up:
`/flux check free:true`
`/degree test attribute:2`
`/effort roll tn:6 talent:d8 training:2d6`

**2. Make a sheet:**
`/sheet create name:Example system:degree stats:{EXAMPLES["degree"]}`

**3. Play by tapping.** **/play** opens your character, with a button for each stat and weapon.

**/help** has a page for each game, and for sheets, fights and more.""",
        ("play", "sheets", "gm"), ("help", "commands")),
    "play": Page("Playing by tapping", """\
**/play** opens your character in private, and so does **Act** on a fight's tracker. What you owe is on \
top. Tap a stat, a weapon or a saved roll, and it is rolled for the table. The target and the modifier \
keep your last choice.

**Again**, on a roll's card, repeats it from your sheet as it is now. A secret roll stays secret, and a \
boost is paid again.
**Roll** answers a GM's request. **Roll with…** lets you pick a quality, tool, tag or boost first.""",
        ("saved", "combat"), ("panel", "act", "again", "buttons")),
    "saved": Page("Saved rolls", """\
`/saved add name:Example dice:2d6+3`
`/saved list`

Leave out `dice`, and your latest roll is kept with its options: a test, a contest or an attack. Roll it \
with **/saved roll**, or on **/play**. **/saved remove** frees the name.

A GM can add one as `shared`, and each player then rolls it with their own character. Your own wins over \
a shared one of that name. You can keep 100 in each campaign.""",
        ("play", "dice"), ("macros", "aliases")),
    "flux": Page("Flux", f"""\
Roll 3d6. Each 5 or 6 is a success and each 1 or 2 takes one away. A 6 or a 1 adds a die. \
You win if the net reaches the need, usually 1.

`/flux check need:2 dice:1 free:true`
`/flux contest power:12 against:9 free:true`
`/sheet create name:Flux Example system:flux stats:{EXAMPLES["flux"]}`

**Contests** compare tiers, which begin at 5, 10, 25, 50, 100 and so on. Only the acting side rolls. \
Any advantage needs one success fewer; each tier of disadvantage needs one more. You always roll 1 die \
at least.
**In combat** you act up to CAS times a round, for as long as each action nets a success. A `free` roll \
is no action.
**Added dice go either way.** On 3 dice the chance of a success is 37.0% with none added, 35.3% with \
Resonant alone, 39.5% with Discordant alone and 38.1% with both.""",
        ("attacks", "effects", "odds"), ("tiers", "cas")),
    "degree": Page("Degree", f"""\
Add attribute, skill and modifier to 2d6 − 2d6. The sum is capped at ±10, and 0 succeeds.

`/degree test attribute:2 skill:1 modifier:-2`
`/sheet create name:Degree Example system:degree stats:{EXAMPLES["degree"]}`

**A failure** costs that many points of the attribute's reserve. Every 10 lost lower the score by 1, \
down to critical loss at −10 with an empty reserve.
**A −10** also bleeds 1 a turn. Turns pass when the GM says, never by the clock.
**/degree contest** has both sides test, and the higher degree wins.
**A modifier** beyond ±3 needs a reason. Standard attributes are 0 until set.""",
        ("damage", "attacks", "odds")),
    "effort": Page("Effort", f"""\
Roll a Talent die and two Training dice. Each that reaches the target is one Effort: 0 is a Botch, \
1 a Sacrifice, 2 a Success and 3 a Triumph.

`/effort roll tn:6 talent:d8 training:2d6`
`/sheet create name:Effort Example system:effort stats:{EXAMPLES["effort"]}`

**A Sacrifice** is your choice, by button: fail, or succeed at a cost.
**A quality and a tool** go on different dice, wherever they help most.
**Untrained** is 2d2: give a `category`. Anima, Gifted and Source need training, or a GM's `force`.
**A boost** raises all three dice one size for each point of a pool. **/effort save** rolls 3d4.
**Spend Luck** is on the card when it would help.
**A Supernal tag** makes Talent a d20 and is spent, unless you set `supernal` to False.""",
        ("attacks", "pools", "odds"), ("boost", "sacrifice", "supernal", "tags")),
    "dice": Page("Any dice", """\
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
        ("saved", "secrets"), ("roll", "rolls", "advantage", "formulas")),
    "odds": Page("Odds", """\
The exact chances, with a chart. Nothing is rolled or spent, and only you see them.

`/flux odds need:2 dice:1`
`/degree odds attribute:2 modifier:-1`
`/effort odds tn:6 talent:d8 training:2d6`

Each takes its roll's options, so names from your sheet work too. A roll's small print has the chance \
that it had, except against an NPC or a hidden difficulty.

`/luck` compares the dice so far with what was expected.""",
        ("flux", "degree", "effort"), ("chances", "probability", "luck")),
    "sheets": Page("Sheets", f"""\
Stats are names and values, split by commas, semicolons or lines:
Flux: `{EXAMPLES["flux"]}`
Degree: `{EXAMPLES["degree"]}`
Effort: `{EXAMPLES["effort"]}`
Any: `pool Ammo 12`, `weapon Sword 1d8`, `note Species: Human`
Degree and Effort: `stat Armor 3`

**/sheet edit** opens it in a form, which takes pasted lists and tables. **/sheet set** changes a few stats.
**/sheet use** picks your character here.
**/sheet import** reads a spreadsheet with a Name column, and **/sheet export** gives you a copy.
`/sheet list` shows who is here.

A sheet belongs to the server. Its wounds, tags and statuses belong to each campaign.""",
        ("pools", "attacks"), ("characters", "stats", "import", "export")),
    "pools": Page("Pools and counters", """\
**A pool** has a maximum, and goes on the sheet: `pool Ammo 12`, `pool Mana = Will × 5`, \
`pool Momentum 3 each turn`. Flux's `HP 40` and Effort's `Body 10` need no keyword.

`/reserve show` has what is left. Spend from one on **/play**, or with **/reserve damage**. A GM refills \
it with **/reserve heal**.

**A counter** starts at 0 and has no maximum: XP, coins, Void. **/counter** adds to it, or takes away.""",
        ("damage", "sheets"), ("hp", "mana", "ammo", "counters", "xp")),
    "combat": Page("Fights", """\
**1.** The GM names the opponents in **/fight start**. The party joins, and initiative is rolled.
**2.** The tracker shows whose turn it is. Tap **Act** to attack or roll, and **Next** when you are done.
**3.** If a card asks you to **Defend**, tap it: no die falls until then.
**4.** After the last turn, bleeds and statuses tick, and a new round begins.

**/fight show** posts the tracker again. A GM also has **Back**, **/fight add**, **/fight remove** and \
**/fight end**. Acting out of turn is allowed.""",
        ("initiative", "attacks", "damage"), ("fights", "battle", "tracker", "turns", "rounds")),
    "initiative": Page("Initiative", """\
It is rolled when a fight starts, and the tracker lists the order.

**Flux and Degree** roll it for everyone at once.
**Effort** asks each player to roll an ability against the opponents' highest `Initiative`. A success \
goes before them, and a failure after.

Whoever is down or away is skipped. A GM sets one place with **/fight order**, or rolls again for the \
next round with **/fight reroll**.""",
        ("combat", "attacks"), ("order",)),
    "attacks": Page("Attacks", """\
Put a weapon on your sheet:
Flux: `weapon Longsword 1d8 with Attack`
Degree: `weapon Pistol 2d6+2 with Dexterity and Firearms`
Effort: `weapon Sword 1d8+1 with Swordplay`

In a fight, tap **Act** and the weapon, or use **/flux attack**, **/degree attack** or **/effort attack**. \
One card has the roll, the damage and what is left.

**Defend** comes first when a player's character rolls to resist, or another player attacks it.
**Injury check** follows a heavy hit in Flux.""",
        ("damage", "combat"), ("weapons", "defend", "injury")),
    "damage": Page("Damage and healing", """\
A hit comes off **HP** in Flux, less DR. In Degree it comes off the **Endurance** reserve, and in Effort \
off **Body**, less Armor.

**/reserve damage** deals any other, as an `amount` or a `roll`, to one character or to several in `who`. \
A `bleed` repeats each turn.
A GM's **/reserve heal** restores and stops the bleed. **/reserve stabilize** only stops it.

`/reserve show` has the party's reserves. Players see an NPC only as unhurt, hurt, badly hurt or down. \
A GM can **Undo** any of it.""",
        ("pools", "effects"), ("healing", "bleeding", "reserves", "wounds", "armor")),
    "effects": Page("Statuses and effects", """\
**/status** puts any label on a character, such as Prone, for some `rounds` or until it is removed. Its \
`modifier` counts in that character's rolls. Only a GM removes one that a GM set.

**In Flux**, Stunned means no actions, Slowed one a round, and Prone a success less on attacks. \
**/flux effect** sets Harmonized, \
Dampened, Resonant or Discordant, which change how the dice count. For one roll, use `effects`:
`/flux odds effects:harmonized`

Rounds count down when a turn passes. **/sheet show** lists what a character has.""",
        ("damage", "flux"), ("statuses", "conditions", "stunned")),
    "secrets": Page("Secret rolls", """\
`/roll dice:d20 visibility:secret`

You and the GMs see a `secret` roll. Only the GMs see a `blind` one. Either way the table sees that a \
player rolled, and what the dice cost or deal waits.
**Reveal** posts that same roll for everyone, and deals it. **Apply** deals it and keeps the dice secret. \
Settle your own secret failure before that character rolls again.

Players never see an NPC's numbers, or a hidden NPC at all.""",
        ("gm", "privacy"), ("blind", "hidden", "visibility", "reveal", "apply")),
    "gm": Page("Running a game", """\
**Set up.** **/campaign create** makes you GM of this channel. **/sheet create** with `npc`, `hidden` or \
`count` makes NPCs. **/reserve board** posts a live board.
**Ask.** **/flux ask**, **/degree ask** and **/effort ask** post a card that each player taps once. \
`hidden` keeps the difficulty back.
**Fight.** **/fight start** posts the tracker, and **/play** runs your NPCs.
**Pass time.** Outside a fight, **/turn next** ticks bleeds and statuses.
**Mend mistakes.** Tap **Undo**, or give **/undo** a number from `/log`.

Until there is a campaign, anyone with Manage Server is the GM.""",
        ("combat", "secrets", "rulings"), ("campaigns", "npcs", "undo", "log", "requests", "ask")),
    "privacy": Page("Your data", """\
I keep this server's sheets, campaigns, saved rolls and log, with the Discord id and display name of \
whoever made each. I can't read messages, and I keep nothing from DMs.

**/sheet export** gives you a copy of your sheets.
**/forget** erases your data in this server. If you have left a server, ask whoever hosts this bot.
All of a server's data is erased 30 days after I am removed from it.""",
        (), ("forget", "data")),
}  # fmt: skip
