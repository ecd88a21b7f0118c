"""A round of a Degree fight, four against four, played by tapping as the manual says."""

from tests.harness.reply import Reply, buttons_of

FIGHTERS = 8
_SHEET = "Strength 2, Endurance 9, weapon Pipe 1d4"


async def start(table):
    """Starts the fight, and returns who plays each fighter. Those that are not listed are the GM's."""
    table.dice.reseed(8)
    players = {"Vex": table.ana, "Oru": table.bo, "Kit": table.cy, "Nova": table.seat("di")}
    await table.gm.does("/campaign create name:Ashfall game:degree")
    for name, player in players.items():
        await player.does(f"/sheet create name:{name} stats:{_SHEET}")
    await table.gm.does(f"/sheet create name:Bandit count:4 stats:{_SHEET}")
    await table.gm.does("/fight start who:Bandit")
    return players


async def play(table, players, *, from_one_panel=False):
    """Plays a round, and returns its requests that count toward Discord's limit for the whole bot.

    Each turn begins with Act on its card or, `from_one_panel`, with Refresh on a panel that is still open.
    """
    everyone = [*players.values(), table.gm]
    panels = {person: await person("/play") for person in everyone}
    before = len(table.env.backend.http_requests)
    for _ in range(FIGHTERS):
        turn_card = _turn_card(table)
        person = _player_named_in(turn_card.embeds[0].title, players) or table.gm
        if from_one_panel:
            panel = panels[person]
            await person.taps(panel, "Refresh")
        else:
            panel = Reply(await person.member.click(turn_card, label="Act"))
        attack = await person.taps(panel, "Pipe")
        if "Defend" in attack.buttons:
            await _player_named_in(attack.public, players).taps(attack, "Defend")
        await person.taps(panel, "Next turn" if person is table.gm else "End turn")
    requests = table.env.backend.http_requests[before:]
    return [request for request in requests if not request.path.startswith(("/interactions/", "/webhooks/"))]


def _turn_card(table):
    [card] = [message for message in table.channel.history() if list(buttons_of(message)) == ["Act"]]
    return card


def _player_named_in(text, players):
    return next((player for name, player in players.items() if name in text), None)
