"""Each target's chance against icepool, and the largest legal action against Discord's limits."""

import re

import icepool
import pytest

from bot import limits
from tests.actions import party
from tests.harness.reply import raw_text_of
from tests.rules.odds.test_fights import degree
from tests.rules.odds.test_flux import oracle_die

BANDITS = "Bandit 1, Bandit 2, Bandit 3, Bandit 4"


async def chances_against(table, system, stat, values, action):
    """The chance that a GM's card gives for each Bandit, when their stat has those values."""
    await party.seat(table, system)
    for number, value in enumerate(values, 1):
        await table.gm.does(f"/sheet set character:Bandit {number} stats:{stat} {value}")
    table.dice.free = True
    [actor, *_] = party.ADDED[system]
    await table.ana.does(f"/sheet set stats:action Storm {action} deals 1 targets 4")
    await table.ana.does("/status name:Keen modifier:1")
    card = await table.gm.does(f"/act name:Storm character:{actor} targets:{BANDITS} modifier:-2")
    return [float(found) / 100 for found in re.findall(r"chance ([\d.]+)%", card.private)]


def to_a_tenth_of_a_percent(chances):
    return pytest.approx([float(chance) for chance in chances], rel=0, abs=0.000_501)


async def test_each_flux_contest(table):
    shown = await chances_against(table, "flux", "Defense", (4, 9, 12, 30), "with Attack")
    net = 3 @ oracle_die((-1, -1, 0, 0, 1, 1), "both").marginals[0] - 1
    # Attack 13 is tier 2. Two tiers up is a sure win, one up needs 0, and one down needs 2.
    assert shown == to_a_tenth_of_a_percent([1, *(net.probability(">=", need) for need in (0, 1, 2))])


async def test_each_degree_defense(table):
    scores = (-9, -1, 2, 8)
    shown = await chances_against(table, "degree", "Agility", scores, "with Dexterity and Firearms")
    hits = [
        icepool.map(lambda ours, theirs: ours > theirs and ours >= 0, degree(2), degree(n)) for n in scores
    ]
    assert shown == to_a_tenth_of_a_percent(die.probability(True) for die in hits)


async def test_each_effort_number(table):
    numbers = (2, 4, 6, 7)
    shown = await chances_against(table, "effort", "Defense", numbers, "with Fire")
    efforts = [3 @ (icepool.d8 - 1 >= number) for number in numbers]
    assert shown == to_a_tenth_of_a_percent(die.probability(">=", 2) for die in efforts)


def longest(start):
    """A name of the greatest length, all of which must be escaped."""
    return f"{start} ".ljust(limits.NAME - 3, "*")


SHEETS = {
    "flux": ("Attack 999999, Defense 1, HP 99999999", "with Attack"),
    "degree": ("Strength 10, Agility -10", "with Strength"),
    "effort": ("Fire (Anima) 2d12, Defense 1, Body 99999999", "with Fire"),
}


@pytest.mark.parametrize("system", SHEETS)
@pytest.mark.parametrize("amount", ["deals", "heals"])
async def test_the_largest_action_names_every_target_on_its_card(table, system, amount):
    stats, rolled_with = SHEETS[system]
    pools = [f'"{longest(f"Pool {letter}")}"' for letter in "abc"]
    statuses = [f'"{longest(f"Mark {letter}")}"' for letter in "abc"]
    stats += "".join(f", pool {pool} 999999999" for pool in pools)
    clauses = [
        f"{rolled_with} against {'1' if system != 'degree' else 'Agility'}",
        "costs " + " and ".join(f"99999999 {pool}" for pool in pools),
        f"{amount} 100d1000 stabilizes targets {limits.TARGETS}",
        "refills " + " and ".join(pools),
        "gives " + " and ".join(f"{status} -20 for 1000 rounds" for status in statuses),
        "removes Old and Older and Oldest",  # longer names would pass an entry's 1,000 letters
    ]
    table.dice.free = True
    await table.ana.does(f"/sheet create name:{longest('Mara')} system:{system} stats:{stats}")
    await table.ana.does(f'/sheet set stats:action "{longest("Doom")}" {" ".join(clauses)}')
    wolf = longest("Wolf")
    await table.gm.does(f"/sheet create name:{wolf} system:{system} count:{limits.TARGETS} stats:{stats}")
    await table.gm.does(f"/reserve damage who:{wolf} attribute:Pool a amount:5 bleed:1")
    await table.gm.does(f"/fight start who:{wolf}")

    # The harness fails any message that Discord would refuse.
    doom = await table.gm.does(f"/act name:Doom character:Mara targets:{wolf} note:{'*' * limits.NOTE}")
    for message in doom.messages[:2]:  # the GM's card and the table's
        description = message.embeds[0].description
        assert re.findall(r"^\*\*Wolf .*?(\d+)\*\*: (?:Hit|Miss|Success)", description, re.MULTILINE) == [
            str(number) for number in range(1, 26)
        ]
        assert [file.filename for file in message.attachments] == ["every-die.txt"]
    assert raw_text_of(doom.messages[0]).count("chance ") == limits.TARGETS
    for line in ("/log", "/play", "/saved add name:Doom", "/saved list", "/undo"):
        await table.gm.does(line)
