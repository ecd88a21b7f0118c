"""A player tries every command, option, autocomplete and button, and learns none of the GM's secrets."""

import re
from dataclasses import replace
from types import SimpleNamespace

import discord
import pytest
from sqlalchemy import true

from bot.play.core import audiences, transaction
from bot.records.log import LogEntry
from tests.harness import simulator
from tests.harness.reply import buttons_of, components_of, selects_of, text_of
from tests.making.filling import through

TYPES = discord.AppCommandOptionType
HIDDEN = {"Zyxxar": "flux", "Zyxmoth": "degree", "Zyxling": "effort"}
SECRETS = {
    "a hidden NPC": r"(?i)zyx(xar|moth|ling)",
    "a hidden NPC's stats": r"(?i)quillfang",
    "an NPC's Power Levels": r"\b(7,?919|6,?007)\b",
    "an NPC's tier": r"Wight[^\n]*?: \w+ [^\n ]* ?\(tier",
    "an NPC's attribute": r'(?i)girth[": ,+]+\d|max \+7',
    "an NPC's dice and tools": r"(?i)talent (martial )?d12|whetstone",
    "an NPC's pools": r"\b(5,?081|4,?93\d)\b",
    "an NPC's weapon": r"d4 ?\+ ?313|\+ 313",
    "an NPC's Armor": r"\b977\b",
    "an NPC's counters and modifiers": r"Glimmerdust|Hexed \(?−9",
    "an NPC's initiative": r"\b9,?37\d\b",
    "an NPC's target numbers": r"against 2[39]\b",
    "an NPC's costs": r"Gloomwell|(?<![#,])\b733\b",
    "what an NPC has left to pay with": r"\b(6,?473|5,?740|5,?007|4,?274|3,?541)\b",
    "an NPC's unused action": r"(?i)nightshade",
    "the Power Level in an NPC's action": r"\b7,?573\b",
    "the target number in an NPC's action": r"against 27\b",
    "an NPC's action's damage": r"\+ ?419\b|(?<![#,])\b423\b",
    "an NPC's healing": r"\+ ?271\b|(?<![#,])\b275\b",
    "a modifier that an action gave an NPC": r"Warded \(?\+8",
    "the pools of an NPC among many targets": r"\b(3,?697|3,?6[0-8]\d)\b",
    "a secret action": r"Moonshear",
    "a blind test": r"Nightjar|degree −9|\(1 \+ 2\) − \(6 \+ 6\)",
    "another player's secret roll": r"Foxglove|\b5,?15\d\b",
    "a GM's secret roll": r"Owlglass|\b4,?24\d\b",
    "a hidden Degree difficulty": r"Murkwater|modifier −6",
    "a hidden Flux difficulty": r"\b8,?641\b",
    "a hidden Effort difficulty": r"against 17\b",
    "the dice behind a hidden Degree number": r"\(3 \+ 5\) − \(2 \+ 1\)",
    "the dice behind a hidden tier": r"3, 4, 3, 4, 3, 4|net \+17\b",
    "a roll in a private channel": r"Larkspur|\b3,?83\d\b",
    "a request in a private channel": r"Hemlock",
    "a hurt and a counter in a private channel": r"Wolfsbane|Mandrake",
    "a roll in a private thread": r"Thistledown|\b2,?12\d\b",
}
ON_A_SCREEN = ("do", "go", "to", "set")  # of the panel; these ids also carry its choices and its page
NAMING = ("character", "target", "targets", "who", "like")
NPCS = ["Wight", "Ogre", "Duelist"]
NAMES = ["Vex", *NPCS, "Zyx"]  # the last is both a prefix and a near miss
# In each game: the player's character, an NPC, a hidden one, and seven alike, who are too many for a card.
CASTS = {
    "flux": ("Cleo", "Wight", "Zyxxar", "Ghoul"),
    "degree": ("Vex", "Ogre", "Zyxmoth", "Rat"),
    "effort": ("Ivy", "Duelist", "Zyxling", "Squire"),
}
SAMPLES = {
    "attribute": "Strength",
    "ability": "Lockpicking",
    "power": "Attack",
    "against": "Defense",
    "dice": "d6",
    "name": "Fresh",
    "target": "Wight",
    "stat": "Will",
    "stats": "Will +2",
    "pay": "1 XP",
}
NEEDED = {"flux odds": ["power"], "effort roll": ["ability"], "effort odds": ["ability"]}
LAST = ["sheet rename", "sheet copy", "sheet create", "sheet leave", "sheet give"]  # they unseat the player


@pytest.fixture
async def secrets(table, monkeypatch):
    """Plants them, and returns a pattern for each."""
    gm, ana = table.gm, table.ana
    await table.give_role("Guest")
    await gm.does("/campaign create name:Ashfall")
    await ana.does("/sheet create name:Vex system:degree stats:Strength +3, Will 0")
    await ana.does("/sheet create name:Cleo system:flux stats:Attack 9, Defense 9")
    await ana.does("/sheet create name:Ivy system:effort stats:talent Skills d6, Lockpicking (Skills) 2d8")
    blind = "/degree test attribute:Will note:Nightjar visibility:blind"
    await ana.does(blind, dice=(1, 2, 6, 6))
    await plant_telling_dice(table)
    monkeypatch.setattr(table.dice, "randint", lambda low, high: min(high, 4))
    await table.bo.does("/roll dice:d6+5150 note:Foxglove visibility:secret")
    traceless = await gm.does("/roll dice:d6+4242 note:Owlglass visibility:secret")
    await gm.does("/roll dice:d6 note:Owlglass visibility:secret")
    await gm.does("/saved add name:Portent shared:true")
    await plant_elsewhere(table)
    for line in [
        "/reserve board",
        "/sheet create name:Zyxxar system:flux stats:Quillfang 12, Defense 12 hidden:true",
        "/sheet create name:Zyxmoth system:degree stats:Quillfang +2 hidden:true",
        "/sheet create name:Zyxling system:effort stats:Quillfang (Skills) 2d6 hidden:true",
        "/sheet create name:Wight system:flux stats:Defense 7919, Attack 6007 npc:true",
        "/sheet create name:Ogre system:degree stats:Girth +7 npc:true",
        "/sheet create name:Duelist system:effort npc:true "
        "stats:talent Martial d12, Sword (Martial) 2d6, tool Whetstone +1",
        "/roll dice:d6+Attack character:Wight",
        "/roll dice:d6+Quillfang character:Zyxxar",
        "/flux combat state:on",
        "/flux contest power:Quillfang character:Zyxxar target:Cleo",
        "/flux contest power:Attack character:Cleo target:Zyxxar force:true",
        "/flux contest power:Attack character:Wight target:Cleo",
        "/flux effect effect:dampened character:Zyxxar rounds:1",
        "/flux combat state:off",
        "/degree test attribute:Quillfang character:Zyxmoth modifier:-3",
        "/undo",
        "/degree test attribute:Girth character:Ogre skill:-10",
        "/undo",
        "/effort roll tn:5 ability:Sword tool:Whetstone character:Duelist",
        "/effort roll tn:4 ability:Quillfang character:Zyxling visibility:blind",
        "/reserve damage attribute:Quillfang amount:3 bleed:1 character:Zyxmoth",
        "/reserve damage attribute:Girth amount:3 bleed:1 character:Ogre",
        "/sheet set stats:Attack 7919 character:Wight",
        "/sheet copy name:Zyxmoth II character:Zyxmoth",
        "/turn next",
        "/undo",
        "/turn next",
        "/degree ask attribute:Strength modifier:-6 reason:Murkwater hidden:true",
        "/flux ask power:Attack against:8641 hidden:true",
        "/effort ask ability:Lockpicking tn:17 hidden:true",
    ]:
        await gm.does(line)
    await gm.taps(await gm.does("/degree ask attribute:Girth who:Ogre"), "Roll for the rest")
    await plant_a_fight(table)
    await plant_actions(table)
    await plant_forms(table)
    await plant_a_campaign(table)
    return SECRETS | {"that a GM rolled in secret": rf"#{traceless.number}\b"}


async def plant_telling_dice(table):
    """Rolls whose dice, taken from the result or only counted, would give a hidden number."""
    gm = table.gm
    await gm.does("/sheet create name:Troll system:degree stats:Strength +2 npc:true")
    await gm.does("/degree test attribute:Strength character:Troll", dice=(3, 5, 2, 1))
    asked = await gm.does("/degree ask attribute:Strength modifier:-1 hidden:true")
    await table.ana.taps(asked, "Roll", dice=(3, 5, 2, 1))
    await gm.does("/sheet create name:Titan system:flux stats:Attack 500 npc:true")
    await gm.does("/flux contest power:Attack character:Titan target:Cleo", dice=(3, 4) * 4 + (3,))
    await gm.does("/flux check character:Titan bonus:17", dice=(3, 3, 3))


async def plant_elsewhere(table):
    gm, bo = table.gm, table.bo
    backstage = await table.private_channel(gm, bo)
    await gm.does("/campaign bind name:Ashfall", channel=backstage)
    await bo.does("/roll dice:d6+3830 note:Larkspur", channel=backstage)
    await gm.does("/degree ask attribute:Will modifier:1 reason:Hemlock note:Hemlock", channel=backstage)
    await gm.does("/undo")
    await gm.does("/degree ask attribute:Will modifier:1 reason:Hemlock note:Hemlock", channel=backstage)
    await bo.does("/sheet create name:Kit system:degree stats:pool Wolfsbane 9", channel=backstage)
    await gm.does("/reserve damage attribute:Wolfsbane amount:1 bleed:1 character:Kit", channel=backstage)
    await gm.does("/counter name:Mandrake amount:1 who:Kit", channel=backstage)
    await gm.does("/sheet leave character:Kit", channel=backstage)  # or the board would show them
    aside = await simulator.open_thread(table.env, table.channel, only_for=[bo])
    await bo.does("/roll dice:d6+2120 Thistledown", channel=aside)


async def plant_a_fight(table):
    gm, ana = table.gm, table.ana
    for line in [
        "/sheet set stats:HP 5081, Initiative 9370, DR 977, weapon Claw 1d4+313 character:Wight",
        "/sheet set stats:HP 9000, DR 50, weapon Knife 1d4 character:Cleo",
        "/sheet set stats:stat Armor 977, weapon Maul 1d4+313 with Girth character:Ogre",
        "/sheet set stats:weapon Knife 1d4 character:Vex",
        "/sheet set stats:Body 5081, Defense 23, Strike Value 29, weapon Foil 1d4+313 character:Duelist",
        "/sheet set stats:Body 9000, Armor 50, Luck 3, weapon Pick 1d4 with Lockpicking character:Ivy",
        "/reserve damage attribute:HP amount:150 bleed:1 character:Wight",
        "/reserve damage attribute:Will roll:d4 who:Ogre, Vex, Zyxmoth",
        "/counter name:Glimmerdust amount:2 who:Wight, Zyxxar",
        "/status name:Hexed modifier:-9 character:Wight",
        "/fight start who:Wight, Zyxxar",
        "/fight reroll",
        "/fight next",
        "/flux attack target:Cleo character:Wight force:true",
        "/flux attack target:Wight character:Cleo force:true bonus:20",
        "/degree attack target:Ogre character:Vex modifier:10 reason:asleep",
        "/degree attack target:Vex character:Ogre",
        "/degree contest attribute:Will target:Vex character:Zyxmoth",
        "/effort attack target:Duelist character:Ivy",
        "/effort attack target:Ivy character:Duelist",
        "/effort attack target:Ivy character:Duelist tn:23",
        "/fight show",
    ]:
        await gm.does(line)
    await ana.does("/flux attack target:Wight free:true")
    for name in ("Wight", "Zyxxar", "Ogre", "Duelist", "Cleo"):
        await gm.does(f"/play character:{name}")
    for screen, label in (("Damage", "Wight"), ("Heal", "Zyxmoth"), ("Ask", "Hide the")):
        panel = await gm.does("/play character:Cleo")  # hers, so only the screen is the GM's
        await gm.taps(panel, screen)
        await gm.picks(panel, label)
    for name in ("Vex", "Cleo", "Ivy"):
        await ana.does(f"/play character:{name}")


async def plant_actions(table):
    gm, ana = table.gm, table.ana
    npcs_roll = {"flux": "against 7573", "degree": "with Girth", "effort": "with Sword against 27"}
    players_roll = {"flux": "with Attack", "degree": "with Strength", "effort": "with Lockpicking"}
    crowds = {
        "flux": "HP 3697, Defense 7919",
        "degree": "Girth +7, stat Armor 977, pool Gloomwell 3697",
        "effort": "Body 3697, Defense 2",
    }
    for line in [
        "/sheet set character:Cleo stats:CAS 99, action Fresh gives Ready",
        "/sheet set character:Wight stats:CAS 99",
        "/sheet set character:Zyxxar stats:HP 50",
        "/sheet set character:Zyxling stats:Body 50, Defense 2",
        "/sheet set character:Vex stats:stat Armor 400",
        "/sheet set character:Ivy stats:Dodge (Skills) 2d6",
        "/turn next",
    ]:
        await gm.does(line)
    for system, (own, npc, hidden, crowd) in CASTS.items():
        await gm.does(f"/sheet create name:{crowd} system:{system} count:7 stats:{crowds[system]}")
        await gm.does(
            f"/sheet set character:{npc} stats:pool Gloomwell 6473, action Nightshade refills Gloomwell, "
            f"action Blight {npcs_roll[system]} costs 733 Gloomwell deals 1d4+419 targets 9, "
            "action Knit heals 1d4+271 gives Warded +8 targets 9, action Moonshear deals 1d4 targets 2"
            + " with Sword"
            * (system == "effort")
        )
        await ana.does(
            f"/sheet set character:{own} stats:action Storm {players_roll[system]} deals 1d4 targets 9, "
            "action Soothe heals 1d4 gives Calm targets 9"
        )
        hit = " modifier:20" if system == "flux" else " modifier:3"
        for line in [
            f"/act name:Storm character:{own} targets:{crowd}, {npc}{hit}",
            f"/act name:Soothe character:{own} targets:{crowd}, {npc}",
            f"/act name:Knit character:{npc} targets:{npc}, {crowd} 1",
            f"/act name:Knit character:{npc} targets:{crowd}, {npc}",
        ]:
            await gm.does(line)
        hit = " modifier:3" * (system == "flux")
        for targets in (f"{crowd} 1, {own}", f"{crowd}, {own}"):
            await gm.does(f"/act name:Blight character:{npc} targets:{targets}{hit}")
        for line in [
            f"/act name:Moonshear character:{npc} targets:{crowd} 1, {crowd} 2 visibility:blind{hit}",
            f"/act name:Storm character:{own} targets:{npc}, {hidden}{hit}",
            f"/act name:Soothe character:{own} targets:{own}, {hidden}",
        ]:
            await gm.taps(await gm.does(line), "Apply")
    await gm.does("/fight add who:Ghoul")
    await ana.does("/act name:Storm character:Cleo targets:Ghoul modifier:20")

    # These wait for a Defend that will be refused, for a reason that is on the NPC's sheet.
    await gm.does("/sheet copy name:Brute character:Ogre")
    await gm.does("/sheet set character:Brute stats:action Lunge costs 733 Gloomwell deals 1d4")
    await gm.does("/act name:Blight character:Brute targets:Vex")
    await gm.does("/act name:Lunge character:Brute targets:Vex")
    await gm.does("/sheet remove stat:Lunge character:Brute")
    await gm.does("/sheet set stats:pool Gloomwell 5 character:Brute")


async def plant_forms(table):
    """The GM's cards of Add… and Change…, and a hidden NPC that is halfway made."""
    gm = table.gm
    for name, entry in (("Wight", "Claw"), ("Zyxmoth", "Quillfang")):
        await gm.picks(await gm.taps(await gm.does(f"/sheet show character:{name}"), "Change…"), entry)
    adding = await gm.taps(await gm.does("/sheet show character:Duelist"), "Add…")
    walk = await gm.taps(await gm.taps(adding, "Make an NPC"), "Degree")
    walk = await through(gm, walk, "Roll…", name="Zyxmoth III")
    await through(gm, walk, "Add skill…", name="Quillfang", level="Expert")
    await gm.taps(await gm.does("/sheet show character:Duelist"), "Add…")


async def plant_a_campaign(table):
    """Copies of an NPC, a rest, a raise and a recap, with the GM's screens for them."""
    gm = table.gm
    for line in [
        "/fight add who:2 Wight",
        "/status name:Soaked rounds:5 who:Wight 1, Zyxxar, Cleo",
        "/undo",
        "/status name:Hexed modifier:-9 rounds:5 who:Wight 1, Zyxxar",
        "/sheet hide who:Wight 1, Wight 2",
        "/sheet reveal who:Wight 1, Wight 2",
        "/sheet delete who:Wight 2, Zyxmoth II",
        "/sheet raise stat:Girth by:-1 character:Brute",
        "/sheet raise stat:Defense pay:1 Glimmerdust character:Wight",
        "/undo",
        "/fight end",
        "/rest who:party, Wight, Ghoul, Ogre, Zyxmoth",
        "/recap",
        "/undo",
        "/undo",
    ]:
        reply = await gm.does(line)
        if line == "/fight end":
            for screen, label in (("Fight", "Zyxmoth"), ("Rest", "Only Zyxmoth")):
                panel = await gm.does("/play character:Cleo")
                await gm.taps(panel, screen)
                await gm.picks(panel, label)
    assert "The fight ends" in reply


def sample(table, option):
    if option.choices:
        return option.choices[0].value
    return {
        TYPES.string: SAMPLES.get(option.display_name, "1"),
        TYPES.integer: min(1, option.max_value or 1),
        TYPES.number: 1.0,
        TYPES.boolean: True,
        TYPES.user: table.cy.member,
        TYPES.role: table.roles["Guest"],
        TYPES.attachment: ("party.csv", b"Name,System,Strength\nOgre,degree,1\n"),
    }[option.type]


def basics(table, command):
    needed = NEEDED.get(command.qualified_name, [])
    return {o.display_name: sample(table, o) for o in command.parameters if o.required or o.name in needed}


def naming(command):
    return [option.display_name for option in command.parameters if option.display_name in NAMING]


def attempts(table, command):
    """With only what it needs, with each character, and with each other option in turn."""
    needed = basics(table, command)
    yield needed
    for option in naming(command):
        yield from (needed | {option: name} for name in NAMES)
    if command.name != "odds":  # its options are its roll's, and each chart takes a while
        for option in command.parameters:
            if option.display_name not in (*needed, *NAMING):
                yield needed | {option.display_name: sample(table, option)}


async def everything_in(message):
    files = [f"{f.filename} {f.description}" for f in message.attachments]
    files += [(await f.read()).decode() for f in message.attachments if not f.filename.endswith(".png")]
    return "\n".join([text_of(message), *files, *map(str, components_of(message))])


async def in_the_channel(table, person):
    return [await everything_in(message) for message in table.channel.history(viewer=person.member)]


async def complete_everything(table, person, command):
    """Each option, alone and after the name of each NPC."""
    member, channel, name = person.member, table.channel, command.qualified_name
    options = [option.display_name for option in command.parameters if option.autocomplete]
    offers = [await member.autocomplete(channel, name, option, "") for option in options]
    pending = [
        simulator.command(table.env, member, channel, name, focused, **{given: npc, focused: ""})
        for given in naming(command)
        for npc in (*NPCS, *HIDDEN)
        for focused in options
        if focused not in NAMING
    ]
    await simulator.emit_and_settle(table.env, [payload for _, payload in pending])
    offers += [result.autocomplete_choices for result, _ in pending]
    assert None not in offers
    return list(map(str, offers))


def controls_of(message):
    """Each button and option as (id, value), under a name that is the same however a panel is redrawn."""
    found = {(custom_id, label): (custom_id, None) for label, custom_id in buttons_of(message).items()}
    for custom_id, options in selects_of(message).items():
        values = list(options.values())
        characters = [value for value in values if len(value) > 12]
        found |= {(custom_id, value): (custom_id, value) for value in (*characters, values[0], values[-1])}

    def steady(custom_id):
        word, *ids = custom_id.split(":")
        if word.startswith("make_"):  # each choice of a game gives the walk a new id
            return word, *ids[1:]
        if word == "owed":
            return word, *ids[2:]
        return (word, *ids[:3], *ids[5:]) if word in ON_A_SCREEN else custom_id

    return {(steady(custom_id), label): used for (custom_id, label), used in found.items()}


async def press_everything(table, person):
    """Even what is on the GM's private cards, which a player who was once a GM may still have open."""
    seen, pressed, waiting = [], set(), {}

    def note(messages, *, again=False):
        """Again makes another card with Again, and Remove would strip a sheet: only the first are tapped."""
        for message in messages:
            held = SimpleNamespace(id=message.id, channel_id=table.channel.id)
            for key, used in controls_of(message).items():
                if key not in pressed and (again or not used[0].startswith(("again", "entry_remove"))):
                    waiting[key] = held, *used

    for viewer in (person, table.gm):  # with no viewer, the history holds no private card
        note(table.channel.history(viewer=viewer.member), again=True)
    while waiting:
        seen += await in_the_channel(table, person)  # before a click rewrites any of it
        gentle = [key for key, used in waiting.items() if not used[1].startswith(("delete", "forget"))]
        for key in gentle or list(waiting):
            pressed.add(key)
            [reply] = await table.deliver(
                simulator.click(table.env, person.member, table.channel, *waiting.pop(key))
            )
            seen += [str(reply.result.modal), *[await everything_in(shown) for shown in reply.messages]]
            note(reply.messages)
        note(table.channel.history())
    return seen + await in_the_channel(table, person)


async def act_every_way(person):
    """Each of a player's actions at NPCs, and each of an NPC's. Most of these are refused."""
    for own, npc, _, crowd in CASTS.values():
        for targets in (npc, crowd, f"{npc}, Zyx", "all", f"{own}, {npc}"):
            for name in ("Storm", "Soothe"):
                await person(f"/act name:{name} character:{own} targets:{targets}")
        for name in ("Blight", "Night", "Nihgtshade"):
            await person(f"/act name:{name} character:{npc} targets:{own}")
            await person(f"/act name:{name} targets:{own}")


async def pry(table, person, commands):
    """All that the person can get to see."""
    seen = await press_everything(table, person)  # first too, so that the commands have those rolls to show
    for command in commands:
        seen += await complete_everything(table, person, command)
    if table.command("act") in commands:
        await act_every_way(person)
    for command in sorted(commands, key=lambda command: command.qualified_name in LAST):
        for options in attempts(table, command):
            result = await person.member.slash(table.channel, command.qualified_name, **options)
            assert result.acknowledged
            seen.append(str(result.modal))
    return seen + await press_everything(table, person)


def leaks(secrets, seen):
    texts = dict.fromkeys(seen)  # most were seen many times
    return {name: text for name, pattern in secrets.items() for text in texts if re.search(pattern, text)}


@pytest.fixture
def returned(secrets, monkeypatch):
    """The repr of all that `play` hands to the cogs, once the secrets are in place."""
    records = []

    def watching(run):
        async def watched(*args, **kwargs):
            result = await run(*args, **kwargs)
            records.append(repr(result))
            return result

        return watched

    for name in ("read", "write"):
        monkeypatch.setattr(transaction, name, watching(getattr(transaction, name)))
    return records


IN_RECORDS = {
    "an NPC's Power Levels": r"\b(7919|6007)\b",
    "an NPC's attribute": r"(?i)name='girth', value=\d|value=-?\d+, name='girth'|attribute='girth', maximum",
    "an NPC's dice and tools": r"(?i)sides=\(12|talent=12|whetstone",
    "an NPC's numbers in a fight": r"\b(5081|977|937\d)\b|\+ ?313|tn=2[39]\b",
    "an NPC's costs": r"Gloomwell|\b(733|6473)\b",
    "the numbers that an NPC's actions are against": r"\b7573\b|(tn|against)=27\b",
    "an NPC's actions' damage and healing": r"\+ ?(419|271)\b|total=(423|275)\b",
    "a modifier that an action gave an NPC": r"'Warded': Status\([^)]*modifier=8",
    "the pools of an NPC among many targets": r"\b3697\b",
    "a hidden Degree difficulty": r"Murkwater|modifier=-6",
    "a hidden Flux difficulty": r"\b8641\b",
    "a hidden Effort difficulty": r"tn=17\b",
}


@pytest.mark.on_postgresql_too
async def test_a_player_finds_nothing_and_play_returns_no_secret_number(table, secrets, returned):
    seen = await pry(table, table.ana, table.commands().values())
    assert leaks(secrets, seen) == {}
    assert any("Cleo: Attack 9" in text and "Wight" in text for text in seen), "The NPC was never targeted"
    assert any("'value': 'Wight'" in text for text in seen), "Autocomplete offered nothing"
    assert any("Target: Wight" in text and "### Cleo" in text for text in seen), "No panel was read"
    assert any("'value': 'Storm'" in text for text in seen), "Autocomplete offered no action"
    assert any("A GM who taps Defend is told why" in text for text in seen), "No Defend was refused"
    for *_, crowd in CASTS.values():
        for action in ("Storm", "Soothe", "Knit", "Blight"):
            parts = ("every-die.txt", action, f"\n\n▸ {crowd} 7: ")
            assert any(all(part in text for part in parts) for text in seen), parts

    assert leaks(IN_RECORDS, returned) == {}
    assert any("Wight" in record and "FluxView" in record for record in returned)


async def test_the_search_finds_each_secret_where_it_is_shown(table, secrets):
    await table.gm.does("/campaign export")
    assert leaks(secrets, await in_the_channel(table, table.gm)).keys() == secrets.keys()


async def test_the_search_reads_the_file_of_a_card_with_many_targets(table, secrets):
    card = await table.gm.does("/act name:Blight character:Wight targets:Ghoul modifier:3")
    [for_the_gm] = [message for message in card.messages if message.ephemeral]
    in_the_file = (
        leaks(secrets, [await everything_in(for_the_gm)]).keys() - leaks(secrets, [card.text]).keys()
    )
    assert "the pools of an NPC among many targets" in in_the_file


async def test_both_searches_catch_entries_that_are_not_trimmed(table, secrets, returned, monkeypatch):
    monkeypatch.setattr(LogEntry, "seen_by", lambda logged, viewer: replace(logged, viewer=viewer))
    commands = [table.command(name) for name in ("log", "flux contest", "reserve show", "fight show")]
    found = leaks(secrets, await pry(table, table.ana, commands))
    assert {"a blind test", "another player's secret roll"} <= found.keys()
    assert leaks(IN_RECORDS, returned).keys() == IN_RECORDS.keys()


async def test_the_search_catches_a_leak_from_another_channel(table, secrets, monkeypatch):
    monkeypatch.setattr(audiences, "sees_every_channel", lambda table: True)
    found = leaks(secrets, await pry(table, table.ana, [table.commands()["log"]]))
    assert {name for name in SECRETS if "private" in name} == found.keys()


async def test_the_search_catches_a_recap_that_tells_of_another_channel(table, secrets, monkeypatch):
    monkeypatch.setattr(audiences, "known_here", lambda table: true())
    assert "a hurt and a counter in a private channel" in leaks(secrets, [(await table.ana("/recap")).text])


async def test_a_hidden_name_is_answered_like_one_that_does_not_exist(table, secrets):
    async def answer(command, option, name):
        options = basics(table, command) | {option: name}
        result = await table.ana.member.slash(table.channel, command.qualified_name, **options)
        return result.ephemeral, text_of(result.response).replace(name, "…")

    by_system = {system: name for name, system in HIDDEN.items()}
    for command in table.commands().values():
        hidden = by_system.get(command.qualified_name.split()[0], "Zyxmoth")
        for option in naming(command):
            for mark in ("", " (NPC)"):
                unknown = await answer(command, option, hidden.replace("Zyx", "Jyx") + mark)
                assert await answer(command, option, hidden + mark) == unknown, command.qualified_name
    for own, npc, hidden, _ in CASTS.values():
        for line in (
            f"/act name:Storm character:{own} targets:{npc}, ",
            f"/act name:Soothe character:{own} targets:{own}, ",
        ):
            unknown = hidden.replace("Zyx", "Jyx")
            expected = (await table.ana.is_refused(line + unknown)).refusal.replace(unknown, hidden)
            assert (await table.ana.is_refused(line + hidden)).refusal == expected
    await table.ana.does("/sheet create name:Zyxxar system:flux")
    assert "NPC" not in await table.ana.does("/sheet show character:Zyxxar")
