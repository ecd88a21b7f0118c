"""Three players and four Bandits in each game."""

from tests.harness.dice import LUCK
from tests.harness.reply import buttons_of

SHEETS = {
    "flux": {
        "Cleo": "Attack 13, Defense 11, Initiative 10, Endurance 14, Resistance 9, Reaction 2, "
        "HP = Endurance * 6 + Resistance * 2, weapon Longsword 1d8",
        "Matt": "Attack 12, Defense 12, Initiative 5, HP 40, weapon Axe 1d10+2",
        "Nia": "Attack 11, Defense 10, HP 30, pool Ammo 12, weapon Bow 1d6",
        "Bandit": "Attack 12, Defense 11, Initiative 1, Endurance 14, HP 20, weapon Club 1d6",
    },
    "degree": {
        "Vex": "Strength 3, Dexterity 2, Reflexes 2, skill Firearms +1, stat Armor 1, "
        "weapon Pistol 2d6+2 with Dexterity and Firearms",
        "Oru": "Strength 2, Agility 1, Reflexes 1, weapon Pipe 1d8",
        "Kit": "Strength 1, Agility 3, weapon Knife 1d4+Strength",
        "Bandit": "Strength 1, Endurance -9, stat Armor 2, weapon Club 1d6",
    },
    "effort": {
        "Ivy": "Swordplay (Martial) 2d8, Dodge (Skills) 2d6, Body 8, Mind 3, Luck 2, Armor 1, "
        "quality Agility +2, weapon Sword 1d8+1 with Swordplay",
        "Rook": "Archery (Martial) 2d10, Dodge (Skills) 2d4, Body 6, weapon Bow 1d6 with Archery",
        "Tam": "Brawl (Martial) 2d6, Sneak (Skills) 2d8, Body 10, weapon Fist 1d4 with Brawl",
        "Bandit": "Initiative 6, Defense 5, Strike Value 6, Armor 1, Body 7, weapon Club 1d6",
    },
}
# With these, the order is the three players as listed, and then the Bandits by number.
INITIATIVE = {
    "flux": (20, 19, 18, 9, 8, 7, 6),
    "degree": tuple(face for luck in (8, 7, 6, 0, -1, -2, -3) for face in LUCK[luck]),
    "effort": (),
}


async def seat(table, system):
    await table.gm.does("/campaign create name:Ashfall")
    *players, bandit = SHEETS[system].items()
    for person, (name, stats) in zip((table.ana, table.bo, table.cy), players, strict=True):
        await person.does(f"/sheet create name:{name} system:{system} stats:{stats}")
    await table.gm.does(f"/sheet create name:Bandit system:{system} count:4 stats:{bandit[1]}")


async def start(table, system):
    """Returns the reply that holds the tracker."""
    await seat(table, system)
    return await table.gm.does("/fight start who:Bandit", dice=INITIATIVE[system])


def invitations(table):
    """The title of each card in the channel that invites Act, the tracker apart."""
    inviting = [message for message in table.channel.history() if list(buttons_of(message)) == ["Act"]]
    return [message.embeds[0].title for message in inviting]


def called(reply):
    """The title of each turn's card in the reply."""
    public = [message for message in reply.messages if message.embeds and not message.ephemeral]
    titles = [(message.embeds[0].title, message.embeds[0].footer.text) for message in public]
    return [title for title, footer in titles if footer == "Ashfall" and title.startswith("Round")]
