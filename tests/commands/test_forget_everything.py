"""After /forget, nothing that a person wrote is left, even in the bytes of the database's files."""

import json
import re
from pathlib import Path

import pytest
from sqlalchemy import make_url

from tests.files.uploading import with_uploads_unpacked
from tests.harness.dice import LUCK

pytestmark = pytest.mark.on_postgresql_too

PLANTED = re.compile(r"(?i)zq[a-z]+")
# The table goes on using these, as the manual says.
STAYS = {"zqcampaign", "zqnpc", "zqgiven"}


async def planted_text(table):
    """Returns each planted word that is in a row, or on SQLite anywhere in a file."""
    found = with_uploads_unpacked(await table.stored())
    if table.url.startswith("sqlite"):
        database = Path(make_url(table.url).database)
        found += "".join(
            file.read_bytes().decode("latin-1") for file in database.parent.glob(f"{database.name}*")
        )
    return {word for word in ALL_WORDS if word in found.lower()}


async def as_a_player(table, person):
    gm, bo = table.gm, table.bo
    for line in [
        "/sheet create name:Zqfirstname system:degree stats:Zqattribute +1, skill Zqskill +1, "
        "pool Zqpool 5, stat Zqstat 2, weapon Zqweapon 1d4, note Zqheading: Zqprose",
        "/sheet rename name:Zqsheet",
        "/sheet set stats:Zqremoved +2",
        "/sheet remove stat:Zqremoved",
        "/counter name:Zqcounter amount:2",
        "/status name:Zqstatus modifier:1",
        "/reserve damage attribute:Zqpool roll:1d4 [zqownlabel]",
        "/degree test attribute:Zqattribute skill:Zqskill note:zqownnote reason:zqownreason",
        "/saved add name:Zqsaved",
        "/saved add name:Zqdice dice:2d6 zqsavednote",
        "/saved remove name:Zqdice",
        "/sheet create name:Zqflux system:flux stats:Zqpower 9, Defense 9",
        "/sheet create name:Zqeffort system:effort stats:Zqability (Skills) 2d6, "
        "quality Zqquality +1, Body 9",
        "/effort roll tn:4 ability:Zquntrained category:Skills",
    ]:
        await person.does(line)
    await person.submits(await person("/sheet edit character:Zqflux"), "Zqpower 9\nDefense 9\nZqform 1")
    await person.taps(await person("/play character:Zqsheet"), "Zqattribute")
    await person.does("/sheet import", file=("a.csv", b"Name,System,Zqcolumn\nZqupload,flux,1"))
    await person.taps(await person("/sheet delete character:Zqflux"), "Delete")
    await gm.does("/undo")

    # Others roll against their sheets, and copy their words.
    await bo.does("/flux contest power:Attack target:Zqflux against:Zqpower")
    contest = await bo.does("/degree contest attribute:Will target:Zqsheet against:Zqattribute")
    await person.taps(contest, "Defend")
    await person.taps(await gm.does("/effort attack character:Warden target:Zqeffort"), "Defend")
    for name, line in [
        ("One", "/roll dice:2d6 [zqlabel] + 1 zqinline note:zqnote"),
        ("Two", "/degree test attribute:2 modifier:5 reason:zqreason"),
    ]:
        await gm.taps(await person.does(line), "Again")
        await gm.does(f"/saved add name:{name}")
        await gm.does(f"/saved add name:Our {name} shared:true")
        await gm.does(f"/saved roll name:{name}")
        await bo.does(f"/saved roll name:Our {name}")
    await gm.does("/saved remove name:Our Two")


async def with_actions(table, person):
    """Their characters act, and are among the targets of others, with all that an exchange copies."""
    gm = table.gm
    await gm.does(
        "/sheet create name:Hag system:degree npc:true stats:Strength +10, "
        "action Hail deals 1d4 gives Chilled targets 3, action Balm heals 1d4 stabilizes targets 3"
    )
    await gm.does("/sheet set character:Warden stats:action Volley deals 1d4 targets 3")
    await gm.does("/sheet set character:Matt stats:action Storm deals 1d4 targets 3")
    await gm.does("/sheet create name:Imp system:flux npc:true stats:HP 50, Defense 9")
    await table.cy.does("/sheet create name:Tam system:effort stats:Dodge (Skills) 2d6, Body 9")
    for line in [
        "/sheet set character:Zqsheet stats:action Zqaction costs 1 Zqpool and 1 Zqcounter "
        "gives Zqgift, action Zqstrike with Zqattribute and Zqskill deals 1d4 + Zqstat targets 2",
        "/sheet set character:Zqflux stats:HP 50",
        "/status name:Zqcurse modifier:-1 character:Zqflux",
        "/status name:Zqjinx modifier:-1 character:Zqeffort",
        "/act name:Zqaction character:Zqsheet note:zqactionnote",
        "/saved add name:Zqsavedaction",
        "/reserve damage character:Zqsheet attribute:Zqattribute amount:50",
    ]:
        await person.does(line)
    await table.bo.taps(await person.does("/act name:Zqstrike character:Zqsheet targets:Hag, Oru"), "Defend")

    await gm.does("/act name:Balm character:Hag targets:Oru, Zqsheet")
    hail = await gm.does("/act name:Hail character:Hag targets:Zqsheet, Oru")
    volley = await gm.does("/act name:Volley character:Warden targets:Tam, Zqeffort")
    for card, other in ((hail, table.bo), (volley, table.cy)):
        await person.taps(card, "Defend")
        await other.taps(card, "Defend")
    storm = await gm.does("/flux attack weapon:Storm character:Matt target:Imp, Zqflux bonus:6")
    await person.taps(storm, "Injury check")


async def as_a_gm(table, person):
    for line in [
        "/sheet create name:Zqnpc system:degree npc:true stats:weapon Claw 1d4",
        "/saved add name:Zqshared dice:d6 zqsharednote shared:true",
        "/reserve damage character:Oru attribute:Will roll:1d4 [zqdamagelabel]",
        "/sheet create name:Zqgiven system:degree stats:Zqedited +1",
        "/sheet remove character:Zqgiven stat:Zqedited",
        "/degree test character:Zqgiven attribute:Will reason:zqgivenreason note:zqgivennote",
        "/sheet give character:Zqgiven player:@cy",
    ]:
        await person.does(line)
    await table.bo.does("/saved roll name:Zqshared")
    asked = await person.does(
        "/degree ask attribute:Will who:Oru, Zqgiven modifier:4 reason:zqask note:zqcall"
    )
    await table.bo.taps(asked, "Roll")
    attack = "/degree attack character:Zqnpc target:Oru modifier:4 reason:zqattack note:zqblow"
    await table.bo.taps(await person.does(attack), "Defend")
    waiting = await person.does(attack)
    export = (await (await table.gm("/campaign export")).files())["campaign.json"]
    await table.gm.does("/campaign import", file=("campaign.json", export))
    return asked, waiting, export


ALL_WORDS = {word.lower() for word in PLANTED.findall(Path(__file__).read_text())}


@pytest.fixture
async def person(table):
    table.dice.free = True
    person = table.seat("Zqperson", manage_channels=True)
    await person.does("/campaign create name:Zqcampaign")
    await person.does("/campaign gm member:@gm")
    await table.bo.does("/sheet create name:Oru system:degree")
    await table.bo.does("/sheet create name:Matt system:flux stats:Attack 9")
    await table.gm.does(
        "/sheet create name:Warden system:effort npc:true stats:Strike Value 5, weapon Pike 1d4"
    )
    return person


async def forgets(person):
    await person.taps(await person("/forget"), "Delete")


async def test_no_field_that_a_person_can_write_outlasts_it(table, person):
    await as_a_player(table, person)
    await with_actions(table, person)
    await as_a_gm(table, person)
    assert await planted_text(table) == ALL_WORDS
    await forgets(person)
    assert await planted_text(table) == STAYS
    assert str(person.id) not in str(await table.stored())


async def test_what_held_their_words_still_works_and_no_export_brings_them_back(table, person):
    await as_a_player(table, person)
    await with_actions(table, person)
    asked, waiting, export = await as_a_gm(table, person)
    await forgets(person)
    assert "modifier +4 (withheld)" in await table.cy.taps(asked, "Roll")
    assert "Zqnpc attacks Oru" in await table.bo.taps(waiting, "Defend")
    assert "2d6 + 1" in await table.bo.does("/saved roll name:Our One")
    assert "modifier +5 (withheld)" in await table.gm.does("/saved roll name:Two")

    await table.gm.taps(await table.gm("/campaign delete"), "Delete")
    await table.gm.does("/campaign import", file=("campaign.json", export))
    assert await planted_text(table) == STAYS
    again = json.loads((await (await table.gm("/campaign export")).files())["campaign.json"])
    assert {saved["name"] for saved in again["saved"]} == {"One", "Two", "Our One"}


async def test_other_peoples_words_stay(table, person):
    await person.does("/saved add name:Fall dice:2d6 shared:true")
    await table.bo.does("/saved roll name:Fall note:off the roof")
    await person.does("/roll dice:d6 note:to hit")
    await table.bo.does("/roll dice:d6 note:to hit")
    await forgets(person)
    log = (await table.gm("/log")).text
    assert (log.count("off the roof"), log.count("to hit")) == (1, 1)


async def test_undo_never_claims_to_take_back_an_edit_that_was_erased(table):
    await table.ana.does("/sheet create name:Vex system:degree")
    hurt = await table.gm.does("/degree test attribute:Will character:Vex", dice=LUCK[-2])
    edit = await table.ana.does("/sheet set stats:Strength +1")
    undone = await table.ana.does("/sheet set stats:Strength +2")
    undo = await table.gm.does("/undo")
    await table.ana.does("/sheet give player:@bo")
    await forgets(table.ana)
    await table.gm.is_refused(f"/undo entry:{edit.number}", "changed nothing")
    await table.gm.is_refused(f"/undo entry:{undone.number}", "already undone")
    await table.gm.is_refused(f"/undo entry:{undo.number}", "has since been erased")
    assert (await table.gm.does("/undo")).title == f"Undone · #{hurt.number}"
