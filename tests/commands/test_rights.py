"""Who may do what: every command and button, tried by each kind of person from the same starting point."""

import json
import re
from zlib import crc32

import pytest
from sqlalchemy import delete, insert, select, sql

from bot.store.models import Base
from bot.ui.controls import KINDS
from tests.files.test_workbook import workbook
from tests.harness import simulator
from tests.harness.reply import buttons_of, selects_of

# The rival and the keeper are GMs elsewhere. The keeper has Manage Channels, the admin Manage Server.
ANYONE = {"stranger", "owner", "gm", "rival", "keeper", "admin"}
OWNER, GM, ADMIN, KEEPER = {"owner"}, {"gm"}, {"admin"}, {"keeper"}
PLAYING = OWNER | GM
IN_A_FREE_CHANNEL = " (in an unbound channel)"

# How refusals name a right, and who has it. Any other refusal, such as for a mistyped row, fails its row.
RIGHTS = {
    r"[Oo]nly (a|the) GMs? (?!of Default)|for the GMs|one of its GMs|would give its numbers away": GM,
    r"a player aims only an attack at one|A player attacks only within a fight": GM,
    r"(owner|player),? or a GM|whoever rolled it and the GMs": PLAYING,
    r"Its owner can bring it|your own sheets|None of your characters|someone else's data": OWNER,
    r"for whoever (rolled it to decide|rolled it\.|began it)|whoever began it": OWNER,
    r"for whoever began it": GM,  # where a GM did
    r"its owner, or someone with Manage Server": OWNER | ADMIN,
    r"GM of \w+, or someone with Manage Server|GMs can use /campaign unbind": GM | ADMIN,
    r"Only a GM of Default campaign": ADMIN,
    r"locks its party's sheets": ADMIN,  # who alone can delete a locked sheet
    r"Manage Channels permission": KEEPER | ADMIN,
}

COMMANDS = {
    "/roll dice:d6": ANYONE,
    "/roll dice:d6+Strength character:Vex": PLAYING,
    "/roll dice:d6+Strength character:Ogre": GM,
    "/help": ANYONE,
    "/saved add name:New dice:d6": ANYONE,
    "/saved add name:New dice:d6 shared:true": GM,
    "/saved roll name:Fall": ANYONE,
    "/saved roll name:Fall character:Vex": PLAYING,
    "/saved roll name:Fall character:Ogre": GM,
    "/saved remove name:Fall": GM,
    "/saved list": ANYONE,
    "/play character:Vex": PLAYING,
    "/play character:Ogre": GM,
    "/play character:Benched": OWNER,
    "/log": ANYONE,
    "/log character:Vex": ANYONE,
    "/luck character:Ogre": GM,
    "/luck character:Vex": ANYONE,
    "/forget": ANYONE,
    "/undo": GM,
    "/turn next": GM,
    "/flux check": ANYONE,
    "/flux check character:Cleo": PLAYING,
    "/flux check character:Cleo force:true": GM,
    "/flux contest power:Attack target:Wight character:Cleo": PLAYING,
    "/flux contest power:9 target:Cleo": ANYONE,
    "/flux odds power:Attack target:Wight character:Cleo": GM,
    "/flux effect effect:dampened character:Cleo": PLAYING,
    "/flux effect effect:harmonized character:Cleo remove:true": GM,
    "/flux effect effect:harmonized character:Cleo rounds:1": GM,
    "/flux combat state:on": GM,
    "/flux ask": GM,
    "/degree test attribute:2": ANYONE,
    "/degree test attribute:Strength character:Vex": PLAYING,
    "/degree test attribute:Strength character:Vex damage:false": GM,
    "/degree test attribute:Strength character:Ogre": GM,
    "/degree test attribute:Strength character:Benched": OWNER,
    "/degree odds attribute:Strength character:Vex": PLAYING,
    "/degree odds attribute:Strength character:Ogre": GM,
    "/degree ask attribute:Strength": GM,
    "/effort roll tn:4 talent:d8 training:2d6": ANYONE,
    "/effort roll tn:4 ability:Lockpicking character:Ivy": PLAYING,
    "/effort roll tn:4 ability:Lockpicking character:Ivy force:true": GM,
    "/effort odds tn:4 ability:Lockpicking character:Ivy": PLAYING,
    "/effort tag count:1 character:Ivy": PLAYING,
    "/effort ask ability:Lockpicking tn:4": GM,
    "/effort save tn:4 character:Ivy": PLAYING,
    "/degree contest attribute:Will target:Ogre character:Vex": PLAYING,
    "/degree contest attribute:Will target:Ogre character:Vex damage:false": GM,
    "/fight start who:Wight": GM,
    "/counter name:XP amount:1 who:Vex": PLAYING,
    "/counter name:XP amount:1 who:Vex, Ogre": GM,
    "/status name:Prone character:Vex": PLAYING,
    "/status name:Prone character:Ogre": GM,
    "/reserve damage attribute:Will amount:1 who:Vex, Ogre": GM,
    "/reserve heal who:Vex": GM,
    "/reserve show": ANYONE,
    "/reserve show character:Vex": ANYONE,
    "/reserve show character:Ogre": GM,
    "/reserve damage attribute:Will amount:1 character:Vex": PLAYING,
    "/reserve damage attribute:Will amount:1 character:Ogre": GM,
    "/reserve heal character:Vex": GM,
    "/reserve stabilize character:Vex": GM,
    "/reserve board": GM,
    "/sheet create name:New system:flux": ANYONE,
    "/sheet create name:New system:flux npc:true": GM,
    "/sheet create name:New system:flux hidden:true": GM,
    "/sheet create name:New system:flux count:2": GM,
    "/sheet create name:New like:starter system:flux": ANYONE,
    "/sheet create name:New like:Vex": ANYONE,
    "/sheet create name:New like:Benched": OWNER,
    "/sheet create name:New like:Ogre npc:false": GM,
    "/sheet list": ANYONE,
    "/sheet show character:Vex": ANYONE,
    "/sheet show character:Ogre": GM,
    "/sheet show character:Benched": OWNER,
    "/sheet set stats:Will +2 character:Vex": PLAYING,
    "/sheet set stats:Will +2 character:Ogre": GM,
    "/sheet set stats:Will +2 character:Benched": OWNER,
    "/sheet edit character:Vex": PLAYING,
    "/sheet remove stat:Strength character:Vex": PLAYING,
    "/sheet rename name:New character:Vex": PLAYING,
    "/sheet copy name:New character:Vex": PLAYING,
    "/sheet copy name:New character:Ogre": GM,
    "/sheet use character:Benched": OWNER,
    "/sheet use character:Vex": OWNER,
    "/sheet leave character:Vex": PLAYING,
    "/sheet give player:@heir character:Vex": OWNER | ADMIN,
    "/sheet give player:@heir character:Benched": OWNER | ADMIN,
    "/sheet delete character:Vex": OWNER | ADMIN,
    "/sheet delete character:Ogre": GM,
    "/sheet reveal character:Shade": GM,
    "/sheet hide character:Ogre": GM,
    "/sheet away character:Vex": GM,  # who bleeds
    "/sheet away character:Cleo": PLAYING,
    "/sheet away character:Ogre": GM,
    "/sheet reveal who:Shade": GM,
    "/sheet hide who:Ogre, Wight": GM,
    "/sheet delete who:Vex, Cleo": OWNER | ADMIN,
    "/sheet delete who:Ogre, Wight": GM,
    "/sheet raise stat:Strength character:Vex": PLAYING,
    "/sheet raise stat:Strength character:Ogre": GM,
    "/sheet raise stat:Strength character:Benched": OWNER,
    "/status name:Prone who:Vex, Cleo": PLAYING,
    "/status name:Prone who:Vex, Ogre": GM,
    "/counter name:Ritual amount:1 shared:true": GM,
    "/fight start who:2 Shade": GM,
    "/rest": GM,
    "/rest who:Ivy hours:1": GM,
    "/recap": ANYONE,
    "/campaign gm role:@Heirs": GM | ADMIN,
    "/sheet import system:degree": ANYONE,
    "/sheet import system:degree npc:true": GM,
    "/sheet export": ANYONE,
    "/sheet export character:Vex": PLAYING,
    "/sheet export character:Ogre": GM,
    "/campaign show": ANYONE,
    "/campaign list": ANYONE,
    "/campaign rules": ANYONE,
    "/campaign rules need_cap:true": GM,
    "/campaign create name:New": ADMIN,
    "/campaign create name:New" + IN_A_FREE_CHANNEL: KEEPER | ADMIN,
    "/campaign bind name:Elsewhere": ADMIN,
    "/campaign bind name:Elsewhere" + IN_A_FREE_CHANNEL: KEEPER | ADMIN,
    "/campaign bind name:Ashfall" + IN_A_FREE_CHANNEL: ADMIN,
    "/turn next" + IN_A_FREE_CHANNEL: ADMIN,
    "/campaign unbind": GM | ADMIN,
    "/campaign gm member:@heir": GM | ADMIN,
    "/campaign export": GM,
    "/campaign import": GM,
    "/campaign delete": GM | ADMIN,
    "/campaign delete name:Ashfall" + IN_A_FREE_CHANNEL: GM | ADMIN,
}
IN_A_FIGHT = {
    "/fight add who:Shade": GM,
    "/fight add who:2 Shade": GM,
    "/sheet away character:Cleo": GM,
    "/fight remove who:Wight": GM,
    "/fight order character:Wight initiative:99": GM,
    "/fight reroll": GM,
    "/fight next": PLAYING,
    "/fight show": ANYONE,
    "/fight end": GM,
    "/flux attack target:Wight character:Cleo": PLAYING,
    "/flux attack target:Wight character:Cleo force:true": GM,
    "/flux attack target:Cleo character:Wight": GM,
    "/degree attack target:Vex character:Ogre": GM,
    "/effort attack target:Ivy character:Thug": GM,
    "/act name:Club targets:Wight character:Cleo": PLAYING,
    "/act name:Club targets:Cleo character:Wight": GM,
}
# In each game: the owner's character, an NPC, and the character of an ally, who takes no part in the matrix.
CASTS = {
    "flux": ("Cleo", "Wight", "Matt"),
    "degree": ("Vex", "Ogre", "Oru"),
    "effort": ("Ivy", "Thug", "Rook"),
}
ACTIONS = {
    "/act name:Bless character:{own}": PLAYING,
    "/act name:Bless character:{own} targets:{ally}, {own}": PLAYING,
    "/act name:Bless character:{own} targets:{npc}": GM,
    "/act name:Bless character:{own} targets:{ally}, {npc}": GM,
    "/act name:Bless character:{npc}": GM,
    "/act name:Bless character:{npc} targets:{own}": GM,
    "/act name:Mend character:{own} targets:{ally}": PLAYING,
    "/act name:Mend character:{own} targets:{npc}": GM,
    "/act name:Hex character:{own} targets:{ally}": PLAYING,
    "/act name:Cure character:{own} targets:{ally}": GM,  # of a status that a GM set
    "/act name:Lift character:{own} targets:{ally}": PLAYING,  # from Prone, which a GM set too
    "/act name:Sweep character:{own} targets:{npc}, {ally}": PLAYING,
    "/act name:Sweep character:{own} targets:{npc} visibility:blind": PLAYING,
    "/act name:Sweep character:{own} targets:{npc}, Onlooker": GM,  # who is not in the fight
    "/act name:Sweep character:{npc} targets:{own}, {ally}": GM,
}
# Who uses which action, the button on its card, and who may press that.
ACTION_BUTTONS = [
    ("owner", "Bless character:{own} targets:{ally}", "Undo", GM),
    ("owner", "Sweep character:{own} targets:{npc}", "Again", PLAYING),
    ("ally", "Hex character:{ally} targets:{own}", "Defend", PLAYING),
    ("ally", "Sweep character:{ally} targets:{npc}, {own}", "Defend", PLAYING),
    ("ally", "Sweep character:{ally} targets:Friend, {own}", "Defend", PLAYING),
    ("ally", "Sweep character:{ally} targets:Friend, {own}", "Roll for the rest", GM),
    ("gm", "Sweep character:{own} targets:{npc} visibility:secret", "Reveal", GM),
    ("owner", "Sweep character:{own} targets:{npc} visibility:blind", "Apply", GM),
]
ACTIONS_WHILE_LOCKED = {
    "/sheet set character:{own} stats:action Wish heals 100": GM,
    "/sheet set character:{own} stats:action Mend heals 100": GM,
    "/sheet remove character:{own} stat:Mend": GM,
    "/act name:Bless character:{own}": PLAYING,
    "/act name:Mend character:{own} targets:{ally}": PLAYING,
    "/act name:Sweep character:{own} targets:{npc}": PLAYING,
}
WHILE_LOCKED = {
    "/sheet raise stat:Strength character:Vex": GM,
    "/status name:Prone who:Vex, Cleo": GM,
    "/counter name:XP amount:1 who:Vex": GM,
    "/status name:Prone character:Vex": GM,
    "/sheet set stats:Will +2 character:Vex": GM,
    "/sheet set stats:Will +2 character:Vex" + IN_A_FREE_CHANNEL: GM,
    "/sheet edit character:Vex": GM,
    "/sheet remove stat:Strength character:Vex": GM,
    "/sheet rename name:New character:Vex": GM,
    "/sheet leave character:Vex": GM,
    "/sheet delete character:Vex": ADMIN,
    "/effort tag count:1 character:Ivy": GM,
    "/reserve damage attribute:Will amount:1 character:Vex": PLAYING,
}
FILES = {
    "/sheet import system:flux": ("party.csv", b"Name,Attack\nShade,2\n"),
    "/sheet import system:degree npc:false": (
        "party.xlsx",
        workbook(Party=[["Name", "Strenght"], ["CREW"], ["New", 1]], Gear=[["Name"], ["Rope"]]),
    ),
    "/sheet import system:effort": ("party.csv", b"Name,Body\nNew,2\nOld,-1\n"),
    "/sheet import": ("party.csv", b"Name,Strength\nNew,2\n"),
    "/campaign import": (
        "campaign.json",
        json.dumps({"format": "threefold-campaign", "version": 1, "name": "Old", "characters": []}).encode(),
    ),
}

SACRIFICE = "/effort roll tn:8 ability:Lockpicking"
# Who runs what to get a card, the button on it, and who may press that.
SECRET_FAILURE = "/degree test attribute:Will skill:-10 modifier:-10 reason:cursed visibility:secret"
BUTTONS = [
    ("owner", "/reserve damage attribute:Will amount:1", "Undo", GM),
    ("gm", "/undo", "Restore", GM),
    ("gm", "/sheet delete who:Ogre, Wight", "Delete", GM),
    ("owner", "/sheet delete who:Cleo, Ivy", "Delete", OWNER),
    ("owner", "/roll dice:d6 visibility:secret", "View", PLAYING),
    ("owner", "/roll dice:d6 visibility:secret", "Reveal", PLAYING),
    ("owner", "/roll dice:d6 visibility:blind", "View", GM),
    ("owner", "/roll dice:d6 visibility:blind", "Reveal", GM),
    ("gm", "/roll dice:d6 visibility:secret", "Reveal", GM),
    ("owner", "/degree test attribute:Will visibility:blind", "Apply", GM),
    ("gm", f"{SECRET_FAILURE} character:Vex", "Apply", GM),
    ("owner", "/flux contest power:Attack target:Wight", "View", GM),
    ("owner", SACRIFICE, "Fail", PLAYING),
    ("owner", SACRIFICE, "Succeed at a cost", PLAYING),
    ("owner", "/degree test attribute:Strength", "Again", PLAYING),
    ("gm", "/degree test attribute:Strength character:Vex", "Again", PLAYING),
    ("gm", "/degree test attribute:Strength character:Ogre", "Again", GM),
    ("owner", "/roll dice:d6", "Again", PLAYING),
    ("owner", "/roll dice:d6+Strength visibility:secret", "Again", PLAYING),
    ("owner", "/help", "Sheets", ANYONE),
    ("gm", "/turn next", "Next turn", GM),
    ("gm", "/degree ask attribute:Will", "Roll", OWNER),
    ("gm", "/degree ask attribute:Will", "Roll for the rest", GM),
    ("gm", "/degree ask attribute:Will", "Close", GM),
    ("gm", "/degree ask attribute:Will hidden:true", "View", GM),
    ("gm", "/log", "Older", ANYONE),
    ("owner", "/sheet delete character:Vex", "Delete", OWNER | ADMIN),
    ("owner", "/sheet delete character:Vex", "Cancel", ANYONE),  # it changes nothing, on a private card
    ("gm", "/sheet delete character:Ogre", "Delete", GM),
    ("owner", "/sheet set character:Vex stats:Strenght 1", "Keep as typed", OWNER),
    ("owner", "/sheet create name:New system:degree stats:Strenght 1", "Use Strength", OWNER),
    ("owner", "/sheet set character:Vex stats:Gear: rope", "Save", OWNER),
    ("owner", "/sheet set character:Vex stats:Gear: rope", "Cancel", OWNER),
    ("owner", "/sheet set character:Vex stats:Gear: rope", "Edit again", OWNER),
    ("gm", "/sheet create name:New system:degree stats:Strenght 1 npc:true", "Use Strength", GM),
    ("owner", "/sheet set character:Cleo stats:Endurance 14, Resistance 9", "Add HP", PLAYING),
    ("gm", "/campaign delete", "Delete", GM | ADMIN),
    ("owner", "/forget", "Delete", OWNER),
    ("owner", "/sheet import system:degree", "Import", OWNER),
    ("owner", "/sheet import system:degree", "Cancel", OWNER),
    ("owner", "/sheet import", "Flux", OWNER),
    ("owner", "/sheet import system:effort", "Leave out rows with errors", OWNER),
    ("owner", "/sheet import system:degree npc:false", "Leave out Gear", OWNER),
    ("owner", "/sheet import system:degree npc:false", "Add the skipped rows", OWNER),
    ("gm", "/sheet import system:flux", "Update the NPC", GM),
    ("gm", "/campaign import", "Import", GM),
    ("keeper", "/sheet create name:Wren system:flux", "Undo", GM),
    ("gm", "/undo", "Delete", GM),
    ("owner", "/sheet create name:Nova system:degree", "Switch to Nova", OWNER),
]
# Who is refused a skill that the sheet lacks, with which options, and who may then roll unskilled.
UNSKILLED = [
    ("owner", "character:Vex", PLAYING),
    ("gm", "character:Vex damage:false", GM),
    ("gm", "character:Ogre", GM),
]
FIGHT_BUTTONS = [
    ("gm", "/fight show", "Next", PLAYING),
    ("gm", "/fight show", "Act", ANYONE),  # each gets their own panel
    ("owner", "/flux attack target:Wight character:Cleo bonus:3", "Injury check", GM),
    ("gm", "/flux attack target:Cleo character:Wight bonus:3", "Injury check", PLAYING),
    ("gm", "/degree attack target:Vex character:Ogre", "Defend", PLAYING),
    ("owner", "/degree contest attribute:Will target:Ogre character:Vex", "Defend", GM),
    ("gm", "/effort attack target:Ivy character:Thug", "Roll with…", PLAYING),
    ("gm", "/effort ask ability:Lockpicking tn:4", "Roll with…", OWNER),
    ("owner", SACRIFICE, "Spend Luck", PLAYING),
    ("gm", "/act name:Club character:Ogre targets:Vex, Oru", "Defend", PLAYING),
    ("gm", "/act name:Club character:Ogre targets:Vex, Oru", "Roll for the rest", GM),
]
# Whose panel, what is done on the way (= picks an option), a button or an option on it, and who may use that.
PANELS = [
    ("owner", "Vex", [], "Strength", PLAYING),
    ("owner", "Vex", [], "Modifier +1", PLAYING),
    ("owner", "Vex", [], "Play Cleo", PLAYING),
    ("owner", "Vex", [], "Refresh", PLAYING),
    ("owner", "Vex", ["/degree ask attribute:Will"], "Roll", OWNER),
    ("owner", "Ivy", [f"{SACRIFICE} character:Ivy"], "Fail", PLAYING),
    ("owner", "Ivy", [], "Succeed at a cost", PLAYING),
    ("gm", "Ogre", [], "Strength", GM),
    ("gm", "Vex", [], "Play Ogre", GM),
    ("gm", "Vex", [], "Next turn", GM),
    *(("gm", "Vex", [], screen, GM) for screen in ("Damage", "Heal", "Ask", "Fight", "Rest")),
    ("gm", "Vex", [], "Recap", ANYONE),
    ("gm", "Vex", ["/status name:Calm rounds:9 character:Ivy", "Rest"], "Full rest", GM),
    ("gm", "Vex", ["Fight"], "Shade", GM),
    ("gm", "Vex", ["Fight", "=Shade"], "Start the fight", GM),
    ("owner", "Vex", [], "Raise", PLAYING),
    ("owner", "Vex", ["Raise", "=Strength"], "Raise by 1", PLAYING),
    ("gm", "Vex", ["Damage"], "1", GM),
    ("gm", "Vex", ["Damage"], "Ogre", GM),
    ("gm", "Vex", ["Heal"], "All", GM),
    ("gm", "Vex", ["Ask"], "Will", GM),
    (
        "gm",
        "Ogre",
        ["/sheet set character:Ogre stats:" + ", ".join(f"A{n}x 1" for n in range(50))],
        "Page 2",
        GM,
    ),
]
FIGHT_PANELS = [
    ("owner", "Cleo", ["/turn next"], "End turn", PLAYING),
    ("owner", "Cleo", [], "Club", PLAYING),
    ("owner", "Cleo", [], "Spend", PLAYING),
    ("owner", "Cleo", ["Spend"], "1", PLAYING),
    ("owner", "Vex", ["/degree attack target:Vex character:Ogre"], "Defend", PLAYING),
    ("gm", "Wight", [], "Club", GM),
    ("gm", "Cleo", ["Fight", "=Shade"], "Add to the fight", GM),
]
# These come only outside a server, after a slow answer or from a form, so they go on a stand-in card.
FOR_OTHERS = ("Make an NPC", "Paste a sheet")  # on a walk's card, but no part of that walk
RARE = {
    "fail_here:{owner}": OWNER,
    "cost_here:{owner}": OWNER,
    'again_here:{owner}:0:["roll",{{"dice":"d6"}},""]': OWNER,
    "saved_page:0:1": ANYONE,
    "make:0": ANYONE,
    "make:1": GM,
    "start:0:": ADMIN,
    "found:{campaign}": ADMIN,
    "edit:{sheet}": PLAYING,
    "edit_again:{sheet}:0": PLAYING,
    "form:{sheet}:0": PLAYING,
}

# Without types, so that documents are copied as text.
TABLES = [sql.table(t.name, *map(sql.column, t.columns.keys())) for t in Base.metadata.sorted_tables]


class Court:
    def __init__(self, table):
        self.table = table
        self.people = {name: table.seat(name) for name in ("stranger", "owner", "rival")}
        self.people |= {
            "gm": table.seat("master"),
            "keeper": table.seat("keeper", manage_channels=True),
            "admin": table.seat("admin", manage_guild=True),
        }
        table.seat("heir")
        self.free = table.guild.create_text_channel("free")

    async def run(self, role, line):
        channel = self.free if line.endswith(IN_A_FREE_CHANNEL) else None
        file = FILES.get(line) or FILES.get(" ".join(line.split()[:2]))
        files = {"file": file} if file else {}
        return await self.people[role](line.removesuffix(IN_A_FREE_CHANNEL), channel=channel, **files)

    async def press(self, role, message, custom_id, value=None):
        env, member, channel = self.table.env, self.people[role].member, self.table.channel
        if custom_id.startswith("form"):
            pending = simulator.form(env, member, channel, custom_id, "Will +2")
        elif custom_id.startswith("found"):
            pending = simulator.form(env, member, channel, custom_id, "", name="New", game="flux")
        else:
            pending = simulator.click(env, member, channel, message, custom_id, value)
        return (await self.table.deliver(pending))[0]

    async def allowed(self, expected, act, *what):
        """The roles that were not refused. A refusal must name the right and change nothing."""
        database = self.table.bot.services.database
        saved = await database.write(self.table.guild.id, rows)
        refusals = {role: (await act(role, *what)).refusal for role in sorted(ANYONE - expected)}
        roles = {role for role, refusal in refusals.items() if not refusal}
        for role in refusals.keys() - roles:
            assert is_for_the_right(refusals[role], role, expected), (
                f"{what[-1]}: the {role} was refused, but not for a right in RIGHTS: {refusals[role]}"
            )
        assert roles or await database.write(self.table.guild.id, rows) == saved, what
        for role in sorted(expected):
            if not (await act(role, *what)).refusal:
                roles.add(role)
            await database.write(self.table.guild.id, lambda session: put_back(session, saved))
        return roles


def is_for_the_right(refusal, role, expected):
    """It names a right that this role lacks, and that either admits, or is needed by, all the expected."""
    named = [holders for words, holders in RIGHTS.items() if re.search(words, refusal)]
    return any(role not in holders and (holders <= expected or expected <= holders) for holders in named)


def rows(session):
    return {table: session.execute(select(table)).mappings().all() for table in TABLES}


def put_back(session, saved):
    if rows(session) != saved:
        for table in reversed(TABLES):
            session.execute(delete(table))
        for table in filter(saved.get, TABLES):
            session.execute(insert(table), [dict(row) for row in saved[table]])


@pytest.fixture
async def court(table, monkeypatch):
    monkeypatch.setattr(table.dice, "randint", lambda low, high: high if high == 10 else 3)
    court = Court(table)
    owner, gm, admin = (court.people[role] for role in ("owner", "gm", "admin"))
    other = table.guild.create_text_channel("other")
    await admin.does("/campaign create name:Elsewhere gm:@rival", channel=other)
    await admin.does("/campaign gm member:@keeper", channel=other)
    await admin.does("/campaign create name:Ashfall gm:@master")
    await owner.does("/sheet create name:Vex system:degree stats:Strength +3")
    await owner.does("/sheet create name:Cleo system:flux stats:Attack 9, Defense 9")
    await owner.does("/sheet create name:Ivy system:effort stats:talent Skills d10, Lockpicking (Skills) 2d8")
    await owner.does("/sheet create name:Benched system:degree", channel=other)
    await owner.does("/sheet use character:Vex")
    await owner.does("/sheet use character:Vex", channel=other)
    await gm.does("/sheet create name:Ogre system:degree npc:true")
    await gm.does("/sheet create name:Wight system:flux stats:Defense 9 npc:true")
    await gm.does("/sheet create name:Shade system:flux hidden:true")
    await gm.does("/saved add name:Fall dice:d6 shared:true")
    await gm.does("/flux effect effect:harmonized character:Cleo")
    await gm.does("/status name:Serene rounds:9 character:Ivy")
    await gm.does("/reserve damage attribute:Strength amount:1 bleed:1 character:Vex")
    await table.give_role("Heirs")
    return court


async def test_every_command(court):
    listed = {court.table.parse(line.removesuffix(IN_A_FREE_CHANNEL))[0] for line in COMMANDS | IN_A_FIGHT}
    assert listed == set(court.table.commands()), "Every command needs a row"
    assert {line: await court.allowed(who, court.run, line) for line, who in COMMANDS.items()} == COMMANDS


async def test_a_gm_by_role_has_every_right_of_one_and_loses_them_with_the_role(court):
    table, admin = court.table, court.people["admin"]
    await table.give_role("Referee", court.people["gm"])
    await admin.does("/campaign gm role:@Referee")
    await admin.does("/campaign gm member:@master remove:true")
    for_gms = {line: who for line, who in COMMANDS.items() if "gm" in who and who != ANYONE}
    assert {line: await court.allowed(who, court.run, line) for line, who in for_gms.items()} == for_gms

    await table.take_role("Referee", court.people["gm"])
    assert [line for line in for_gms if not (await court.run("gm", line)).refusal] == []


async def test_locked_sheets(court):
    await court.people["gm"].does("/campaign rules lock_sheets:true")
    found = {line: await court.allowed(who, court.run, line) for line, who in WHILE_LOCKED.items()}
    assert found == WHILE_LOCKED


async def start_a_fight(court):
    gm = court.people["gm"]
    await gm.does("/sheet create name:Thug system:effort stats:Strike Value 4 npc:true")
    await gm.does("/sheet set stats:Attack 9, HP 50 character:Wight")
    await gm.does("/sheet set stats:HP 50, Initiative 5 character:Cleo")
    await gm.does("/sheet set stats:Body 5, Luck 1 character:Ivy")
    for name in ("Thug", "Wight", "Cleo", "Ogre"):
        await gm.does(f"/sheet set stats:weapon Club 1d6 targets 2 character:{name}")
    await court.table.bo.does("/sheet create name:Oru system:degree")
    await gm.does("/fight start who:Wight")


async def test_every_command_of_a_fight(court):
    await start_a_fight(court)
    found = {line: await court.allowed(who, court.run, line) for line, who in IN_A_FIGHT.items()}
    assert found == IN_A_FIGHT


@pytest.fixture(params=CASTS)
async def cast(request, court):
    """Starts a fight in one game, in which everyone has actions. Returns the names for a row to fill in."""
    system, table, gm = request.param, court.table, court.people["gm"]
    own, npc, ally = CASTS[system]
    stats, rolled, vital = {
        "flux": ("Attack 9, Defense 9, HP 50, CAS 99", "Attack", "HP"),
        "degree": ("Strength +3", "Strength", "Endurance"),
        "effort": (
            "Brawl (Skills) 2d8, Dodge (Skills) 2d8, Body 50, Defense 2, Strike Value 4",
            "Brawl",
            "Body",
        ),
    }[system]
    if system == "effort":
        await gm.does(f"/sheet create name:{npc} system:{system} npc:true")
    await table.bo.does(f"/sheet create name:{ally} system:{system}")
    await table.cy.does(f"/sheet create name:Friend system:{system} stats:{stats}")
    await gm.does(f"/sheet create name:Onlooker system:{system} npc:true stats:{stats}")
    for name in (own, npc, ally):
        await gm.does(
            f"/sheet set character:{name} stats:{stats}, action Sweep with {rolled} deals 1d4 targets 2, "
            "action Bless gives Blessed targets 2, action Hex gives Hexed -1 targets 2, "
            "action Mend heals 1d4, action Cure removes Cursed, action Lift removes Prone"
        )
    await gm.does(f"/reserve damage attribute:{vital} amount:5 who:{npc}, {ally}")
    for status in ("Cursed", "Prone"):
        await gm.does(f"/status name:{status} character:{ally}")
    await gm.does(f"/fight start who:{npc}")
    return {"own": own, "npc": npc, "ally": ally}


async def test_who_may_aim_what_at_whom(court, cast):
    found = {row: await court.allowed(who, court.run, row.format(**cast)) for row, who in ACTIONS.items()}
    assert found == ACTIONS


async def test_the_buttons_of_an_action(court, cast):
    people = court.people | {"ally": court.table.bo}
    for role, row, label, expected in ACTION_BUTTONS:
        hit = " modifier:3" * ("Sweep" in row)
        card = await people[role].does(f"/act name:{row.format(**cast)}{hit}")
        message = card.holding(label)
        custom_id = buttons_of(message)[label]
        assert await court.allowed(expected, court.press, message, custom_id) == expected, (row, label)


async def test_an_actor_cannot_defend_for_an_ally_by_being_a_target_too(court, cast):
    owner = court.people["owner"]
    card = await owner.does("/act name:Hex character:{own} targets:{own}, {ally}".format(**cast))
    await owner.cannot_tap(card, "Defend", "target's player or a GM")
    assert "Hexed" in await court.table.bo.taps(card, "Defend")


async def test_only_a_gm_writes_actions_on_locked_sheets_and_players_still_use_them(court, cast):
    await court.people["gm"].does("/campaign rules lock_sheets:true")
    rows = ACTIONS_WHILE_LOCKED
    assert {row: await court.allowed(who, court.run, row.format(**cast)) for row, who in rows.items()} == rows
    await check_panels(court, [("owner", cast["own"], [], "Bless", PLAYING)])


async def check_fight(court):
    async def check(reply, label, expected):
        message = reply.holding(label)
        pressed.add(custom_id := buttons_of(message)[label])
        assert await court.allowed(expected, court.press, message, custom_id) == expected, label

    pressed, gm, owner = set(), court.people["gm"], court.people["owner"]
    await start_a_fight(court)
    for role, line, label, expected in FIGHT_BUTTONS:
        await check(await court.run(role, line), label, expected)
    pressed |= await check_panels(court, FIGHT_PANELS)
    await check(
        await owner.taps(await gm("/effort ask ability:Lockpicking tn:4"), "Roll with…"), "Roll", OWNER
    )
    await gm.does("/fight next")
    await check(await gm("/fight show"), "Back", GM)
    pressed |= await check_panels(court, [("gm", "Cleo", [], "Back", GM)])
    await gm.does("/reserve damage attribute:HP amount:50 character:Wight")
    await gm.does("/fight add who:1 Shade")
    ended = await gm("/fight end")
    await check(ended, "Clear the fallen", GM)
    await check(ended, "Clear the copies", GM)
    return pressed


async def check_panels(court, panels):
    pressed = set()
    for role, character, steps, label, expected in panels:
        for line in filter(lambda step: step.startswith("/"), steps):
            await court.people["gm"].does(line)
        panel = await court.run(role, f"/play character:{character}")
        for screen in filter(lambda step: not step.startswith("/"), steps):
            if screen.startswith("="):
                await court.people[role].picks(panel, screen[1:])
            else:
                await court.people[role].taps(panel, screen)
        message = panel.messages[0]
        used = {shown: (custom_id,) for shown, custom_id in buttons_of(message).items()}
        for custom_id, options in selects_of(message).items():
            used |= {shown.split(" of ")[0]: (custom_id, value) for shown, value in options.items()}
        assert await court.allowed(expected, court.press, message, *used[label]) == expected, label
        pressed.add(used[label][0])
    return pressed


async def check_making(court):
    """The controls of Add… and Change… for a player's sheet and an NPC's, and those of a player's walk."""
    table, owner, pressed = court.table, court.people["owner"], set()

    async def submit(role, custom_id, filled):
        member = court.people[role].member
        return (
            await table.deliver(simulator.form(table.env, member, table.channel, custom_id, "", **filled))
        )[0]

    async def check_card(card, expected):
        message = card.messages[0]
        used = [(custom_id,) for label, custom_id in buttons_of(message).items() if label not in FOR_OTHERS]
        used += [
            (custom_id, next(iter(values.values()))) for custom_id, values in selects_of(message).items()
        ]
        for control in used:
            assert await court.allowed(expected, court.press, message, *control) == expected, control
            pressed.add(control[0])

    async def check_form(shown, expected, **filled):
        pressed.add(custom_id := shown.result.modal["custom_id"])
        assert await court.allowed(expected, submit, custom_id, filled) == expected, custom_id

    for role, name, expected in (("owner", "Vex", PLAYING), ("gm", "Wight", GM)):
        person = court.people[role]
        card = await person.does(f"/sheet show character:{name}")
        await check_card(card, expected)
        changing = await person.picks(await person.taps(card, "Change…"), "")
        await check_card(changing, expected)
        await check_form(
            await person.taps(await person.taps(card, "Add…"), "Note…"), expected, Name="A", Value="B"
        )

    message = (await owner.does("/roll dice:d6")).messages[0]
    walk = await court.press("owner", message, "make:0")
    await check_card(walk, OWNER)
    walk = await court.press("owner", message, "make:0")
    form = await owner.taps(await owner.taps(walk, "Effort"), "Name and qualities…")
    await check_form(form, OWNER, Name="Novice")
    walk = await owner.fills(form, Name="Novice")
    await check_form(await owner.taps(walk, "Talent dice…"), OWNER, Skills="d6")
    await check_card(walk, OWNER)
    await check_card(await owner.taps(await court.press("owner", message, "make:0"), "Change…"), OWNER)
    return pressed


async def check_pastes(court):
    """The selects and forms of pasted stats, and the buttons of a release's question about a name."""
    table, owner, pressed = court.table, court.people["owner"], set()

    async def check(message, expected, *used):
        assert await court.allowed(expected, court.press, message, *used) == expected, used
        pressed.add(used[0])

    async def submit(role, custom_id):
        member = court.people[role].member
        form = simulator.form(table.env, member, table.channel, custom_id, "Will 1", name="Pasted")
        return (await table.deliver(form))[0]

    async def answer_on(role, line, custom_id):
        return await court.press(role, (await owner(line)).messages[0], custom_id)

    saved = await owner.does("/sheet set character:Vex stats:Sanity 1")
    [(custom_id, options)] = selects_of(saved.messages[-1]).items()
    await check(saved.messages[-1], PLAYING, custom_id, options["skill Sanity +1"])

    preview = await owner("/sheet set character:Vex stats:Gear: rope")
    await owner.picks(preview, "🔸 note Gear")
    for custom_id, options in selects_of(preview.messages[0]).items():
        await check(preview.messages[0], OWNER, custom_id, next(iter(options.values())))
    retyped = (await owner.taps(preview, "Edit again")).result.modal["custom_id"]
    await check(preview.messages[0], ANYONE, "paste:degree:0")
    for custom_id, expected in ((retyped, OWNER), ("paste_new:degree:0", ANYONE), ("paste_new:degree:1", GM)):
        assert await court.allowed(expected, submit, custom_id) == expected, custom_id
        pressed.add(custom_id)

    form = (await owner("/sheet edit character:Vex")).result.modal["custom_id"]
    sheet_and_revision = form.removeprefix("form:").partition("~")[0]
    # Each reply has what such a question's card does: stats in a code block, or a name in the footer too.
    for line, custom_id, expected in (
        ("/sheet set character:Nobody stats:Will 7", f"name_for_edit:{sheet_and_revision}:0:3", PLAYING),
        ("/sheet show character:Vex", "name_for_new:degree:0:0:0:1:3", ANYONE),
        ("/sheet show character:Vex", "name_for_new:degree:1:0:0:1:3", GM),
    ):
        assert await court.allowed(expected, answer_on, line, custom_id) == expected, custom_id
        pressed.add(custom_id)
    return pressed


async def check_unskilled(court):
    """A tap uses up the refusal that holds the roll, so each person gets a fresh one."""

    async def press(role, refused, options):
        offer = await court.run(refused, f"/degree test attribute:Will skill:Juggling {options}")
        message = offer.holding("Roll unskilled")
        pressed.add(custom_id := buttons_of(message)["Roll unskilled"])
        return await court.press(role, message, custom_id)

    pressed = set()
    for refused, options, expected in UNSKILLED:
        assert await court.allowed(expected, press, refused, options) == expected, options
    return pressed


async def check_import(court):
    gm = court.people["gm"]
    benched = {"name": "Benched", "owner": str(court.people["owner"].id), "sheet": {"system": "degree"}}
    file = json.loads(FILES["/campaign import"][1]) | {"characters": [benched], "gms": [benched["owner"]]}
    file["gm_roles"] = [{"id": str(court.table.roles["Heirs"].id), "name": "Heirs"}]
    preview = await gm.does("/campaign import", file=("campaign.json", json.dumps(file).encode()))
    done, pressed = await gm.taps(preview, "Import"), set()
    for label, expected in (("Rejoin", OWNER), ("Appoint", GM), ("Appoint Heirs", GM)):
        message = done.holding(label)
        custom_id = buttons_of(message)[label]
        assert await court.allowed(expected, court.press, message, custom_id) == expected
        pressed.add(custom_id)
    return pressed | await check_columns(court)


async def check_columns(court):
    owner = court.people["owner"]
    await owner.does("/sheet set character:Cleo stats:Stealth 1")
    preview = await owner.does("/sheet import system:flux", file=("party.csv", b"Name,Stelth\nCleo,2"))
    await owner.picks(preview, "🔸 Stelth")
    [message] = preview.messages
    parts, choices = selects_of(message)
    doubt = crc32(b"Stelth\nStealth")
    spelling = f"import_spelling:{parts.split(':')[1]}:{doubt}:0"
    for used in ((parts, "0.1"), (choices, "kind:pool"), (spelling,)):
        assert await court.allowed(OWNER, court.press, message, *used) == OWNER
    return {parts, choices, spelling}


@pytest.mark.on_postgresql_too
async def test_every_button(court):
    pressed = set()
    for role, line, label, expected in BUTTONS:
        message = (await court.run(role, line)).holding(label)
        custom_id = buttons_of(message)[label]
        assert await court.allowed(expected, court.press, message, custom_id) == expected, (line, label)
        pressed.add(custom_id)

    failed = await court.run("owner", SECRET_FAILURE)
    message = failed.holding("Apply")
    assert await court.allowed(PLAYING, court.press, message, buttons_of(message)["Apply"]) == PLAYING
    await court.people["gm"](f"/undo entry:{failed.number}")  # or Vex could roll no more
    asking = await court.run("owner", "/sheet delete character:Vex")
    sheet = buttons_of(asking.holding("Delete"))["Delete"].split(":")[1]
    campaign = buttons_of((await court.run("gm", "/campaign delete")).holding("Delete"))["Delete"].split(":")[
        1
    ]
    for pattern, expected in RARE.items():
        message = (await court.run("owner", SACRIFICE)).holding("Fail")
        custom_id = pattern.format(owner=court.people["owner"].id, sheet=sheet, campaign=campaign)
        assert await court.allowed(expected, court.press, message, custom_id) == expected, pattern
        pressed.add(custom_id)
    pressed |= await check_panels(court, PANELS)
    pressed |= await check_making(court)
    pressed |= await check_pastes(court)
    pressed |= await check_unskilled(court)
    pressed |= await check_fight(court)
    pressed |= await check_import(court)
    assert {custom_id.split(":")[0] for custom_id in pressed} == set(KINDS), "Each needs a row"


async def test_a_button_answers_to_its_own_campaigns_gms_as_they_are_now(court):
    gm, rival, admin = (court.people[role] for role in ("gm", "rival", "admin"))
    turn = await gm.does("/turn next")
    await admin.does("/campaign bind name:Elsewhere")
    await rival.cannot_tap(turn, "Next turn", "GM of Ashfall")
    turn = await gm.taps(turn, "Next turn")
    assert "Ashfall" in turn.public

    await admin.does("/campaign bind name:Ashfall")
    await admin.does("/campaign gm member:@master remove:true")
    await gm.cannot_tap(turn, "Next turn", "GM of Ashfall")


@pytest.mark.parametrize(
    ("line", "expected"),
    [("/sheet show character:Nobody", GM), ("/turn next", OWNER), ("/sheet use character:Vex", GM)],
)
async def test_a_refusal_for_another_reason_fails_its_row(court, line, expected):
    with pytest.raises(AssertionError, match="not for a right"):
        await court.allowed(expected, court.run, line)
