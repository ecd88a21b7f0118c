"""The upgrade rewrites the log once: as whole JSON, with each roll's options."""

import json

import pytest
from sqlalchemy import Text, cast, select

from bot.store.models import ChangeRow, EntryRow, SavedRow
from tests.harness import simulator
from tests.released.keep import HERE, reopen

pytestmark = pytest.mark.on_postgresql_too

DATABASES = sorted(str(path.relative_to(HERE)) for path in HERE.glob("*/*.db"))
# Fields that a release before 0003 did not store, so that a row from one may lack them.
ADDED_SINCE = {
    "maximum", "luck_owed", "in_fight", "game",
    "from_turn", "effects_from_turn", "first_round", "passed_over", "awaits_initiative", "once",
    "actions", "against", "costs", "damage_to", "healing", "healing_to", "stabilizes", "refills", "removes",
    "gives", "targets", "recovers", "recovery", "remind", "counters", "made_for_the_fight",
}  # fmt: skip

# By its number, each roll that a release could repeat, and the command that this came to there.
REPEATS = {
    "0001": {
        21: "/degree test attribute:Strength character:Vex note:the hatch",
        30: "/roll dice:2d6 + 3 visibility:secret",
        40: "/degree test attribute:Will character:Vex visibility:blind",
    },
    "0002": {
        35: "/degree attack weapon:Claw target:Zoë character:Drone",
        37: "/effort attack weapon:Pike supernal:False target:Ivy character:Warden",
        39: "/effort roll ability:Lockpicking tn:6 supernal:False character:Ivy",
        44: "/flux check character:Cleo",
        52: "/degree test attribute:Strength character:Vex note:the hatch",
        60: "/flux contest power:Attack against:9 character:Cleo",
        61: "/roll dice:2d6 + 3 visibility:secret",
        63: "/roll dice:4d6kh3 + Strength character:Vex",
        73: "/degree test attribute:Will character:Vex visibility:blind",
    },
    "0003": {
        57: "/act name:Slow targets:Imp 1 character:Mara note:hold",
        61: "/flux check need:2 dice:1 bonus:1 effects:Tempered explode:none character:Mara",
        88: "/act name:Grenade targets:Drone, Turret character:Kit",
        96: "/degree contest attribute:Dexterity against:Agility target:Turret character:Kit",
        97: "/degree test attribute:Will skill:Piloting unskilled:True character:Kit",
        118: "/effort save tn:3 boost:1 pool:Mind quality:Will character:Rook",
        134: "/roll dice:2#4dF; 2d6ro<6 [cold] + 3d6! # the blast; 6d10>=8; 4d6mi2",
        169: "/degree test attribute:Will character:Vex visibility:blind",
    },
}


async def rows_of(server, *columns):
    return await server.bot.services.database.read(lambda session: session.execute(select(*columns)).all())


async def tap_again(server, number, dice=()):
    """Taps the Again button of that entry of the server's last campaign, on a card that stands in."""
    ids = {row.number: row.id for row in sorted(await rows_of(server, EntryRow.id, EntryRow.number))}
    [card] = (await server.gm.does("/roll dice:d6", dice=[1])).messages
    server.dice.script(*dice)
    tap = simulator.click(server.env, server.gm.member, server.channel, card, f"again:{ids[number]}")
    [reply] = await server.deliver(tap)
    return reply


def left_out(stored, whole):
    """Yields the name of each field that the stored JSON lacks."""
    if isinstance(whole, list):
        for stored_item, whole_item in zip(stored, whole, strict=True):
            yield from left_out(stored_item, whole_item)
    elif isinstance(whole, dict):
        yield from whole.keys() - stored.keys()
        for name in stored:
            yield from left_out(stored[name], whole[name])


@pytest.mark.parametrize("name", DATABASES)
async def test_no_row_of_the_log_relies_on_a_default(name, copy_template, errors):
    missing = set()
    async with reopen(copy_template(HERE / name)) as server:
        for column in (EntryRow.detail, ChangeRow.change, SavedRow.saved):
            for text, document in await rows_of(server, cast(column, Text).label("text"), column):
                if document is not None:
                    missing.update(left_out(json.loads(text), document.model_dump(mode="json")))
    assert missing <= (set() if name.startswith("0003") else ADDED_SINCE)


def test_a_field_that_is_left_out_is_noticed():
    assert list(left_out({"plan": [{"npc": True}]}, {"plan": [{"npc": True, "forced": False}]})) == ["forced"]


@pytest.mark.parametrize("release", REPEATS)
async def test_again_repeats_each_old_roll_with_its_options(release, copy_template, errors):
    async with reopen(copy_template(HERE / f"{release}/stored.db")) as server:
        server.dice.free = True
        await server.gm.does("/flux combat state:off")
        for number, command in REPEATS[release].items():
            assert not (await tap_again(server, number)).refusal
            saved = await server.gm.does(f"/saved add name:Roll {number}")
            assert command in saved.text.splitlines()


async def test_a_sum_reads_and_repeats_as_any_other_roll(copy_template, errors):
    async with reopen(copy_template(HERE / "faults/0001.db")) as server:
        assert "Total 46" in await server.ana("/log")
        assert "Total 98" in await tap_again(server, 9, dice=(1, 2, 2, 100))


async def test_an_undo_that_named_a_reveal_is_of_its_roll(copy_template, errors):
    async with reopen(copy_template(HERE / "faults/0001.db")) as server:
        gm = server.gm

        async def hurt():
            shown = await gm("/reserve show character:Vex")
            return {attribute for attribute in ("Will", "Agility") if attribute in shown}

        assert await hurt() == {"Agility"}
        await gm.does("/undo entry:4")
        assert await hurt() == {"Will", "Agility"}
        assert (await gm.does("/undo entry:8")).title == "Undone · #5"
        assert await hurt() == {"Will"}
        assert (await gm.does("/undo")).title == "Undone · #2"
        assert await hurt() == set()
