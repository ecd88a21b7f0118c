"""`threefold demo`: the real bot in simcord's browser preview, on a database that is thrown away."""

import asyncio
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

from bot.client import create_bot
from bot.rules.dice import Dice
from bot.ui.pictures import dice_drawing
from bot.ui.pictures.dice_pictures import PICTURES

SetUp = Callable[[simcord.Env], Awaitable[tuple[simcord.ChannelHandle, list[simcord.MemberActor]]]]

# For each system: its campaign, then Ana's fighter, Bo's caster, Cy's healer, and their opponents.
_CAMPAIGNS = {
    "flux": ("Ashfall", {
        "Cleo": "Strength 6, Combat 7, Attack = Combat + Strength, Defense 11, CAS 2, Initiative 10, "
                "Endurance 8, HP 40, MP 10, weapon Longsword 1d8",
        "Matt": "Strength 4, Combat 5, Attack = Combat + Strength, Defense 9, Initiative 6, "
                "Endurance 10, HP 45, MP 40, Mental Attack 14, weapon Axe 1d10+2, "
                "action Fireball with Mental Attack against Mental Defense costs 8 MP deals 2d6 targets 3, "
                "action Slow with Mental Attack against Mental Defense costs 3 MP gives Slowed",
        "Nia": "Attack 11, Defense 10, Initiative 8, Endurance 6, HP 30, pool Arrows 12, "
               "Wisdom 4, MP 20, weapon Bow 1d6+1 costs 1 Arrows, weapon Dagger 1d4, "
               "action Mend costs 4 MP heals 1d8 + Wisdom",
        "Ash Wolf": "Attack 12, Defense 8, Mental Defense 9, Initiative 5, Endurance 6, HP 18, "
                    "weapon Bite 1d6, action Ash Breath deals 1d4 targets 3",
    }),
    "effort": ("Lantern Street", {
        "Ivy": "talent Skills d10, Lockpicking (Skills) 2d8 with Agility and Picks, Dodge (Skills) 2d6, "
               "Knives (Martial) 2d6, quality Agility +2, tool Picks +1, Body 8, Mind 4, Luck 2, "
               "weapon Stiletto 1d6 with Knives",
        "Rook": "talent Martial d12, Sword (Martial) Master, Lockpicking (Skills) Novice, "
                "Dodge (Skills) 2d4, Body 10, Armor 1, weapon Sabre 1d8+1 with Sword, "
                "Fire (Anima) 2d8, Mind 6, action Flare with Fire costs 1 Mind deals 1d6 targets 3",
        "Tam": "Brawl (Martial) 2d8, Sneak (Skills) 2d8, Body 12, Spirit 6, weapon Cudgel 1d6 with Brawl, "
               "Prayer (Source) 2d8, action Mend with Prayer against 4 costs 1 Spirit heals 1d6, "
               "action Bless with Prayer against 4 costs 1 Spirit gives Blessed +1 for 2 rounds",
        "Night Warden": "Initiative 5, Defense 5, Strike Value 5, Armor 1, Body 7, weapon Halberd 1d6, "
                        "action Sweep deals 1d4 targets 3",
    }),
    "degree": ("The Derelict", {
        "Vex": "Strength +3, Agility -2, Will +1, Dexterity +2, skill Climbing +1 with Agility, "
               "skill Firearms +1, pool Ammo 12, weapon Pistol 2d6+2 with Dexterity and Firearms "
               "costs 1 Ammo, action Reload refills Ammo",
        "Oru": "Strength 0, Agility +1, Will +5, skill Climbing +2, stat Armor 1, weapon Wrench 1d8, "
               "action Surge with Will against Will costs 2 Will deals 2d6 targets 4",
        "Kit": "Strength +1, Agility +3, Reflexes +2, weapon Cutter 1d6+Strength, Intelligence +2, "
               "skill Medicine +4, pool Medkits 4, action Patch Up costs 1 Medkits heals 1d8, "
               "action First Aid with Intelligence and Medicine stabilizes",
        "Salvage Drone": "Strength +2, Awareness +2, Endurance -9, stat Armor 1, weapon Claw 1d6, "
                         "action Shrapnel deals 3d6 targets 3",
    }),
}  # fmt: skip
_OPPONENT_COUNT = 4

TO_TRY = """\
You start as Di, who has no character yet. Tap Make a character, then Roll…, give a name, and tap Save.
Tap Strength for your first roll. Ana, Bo and Cy have a character in each game.

For a command, type its name in the message box and press Enter, then fill in its options.
The arrow beside the box sends it. The simulator takes a whole pasted line for chat.

  /play
  /roll dice:4d6kh3
  /flux contest power:12 against:9
  /help

Switch "Viewing as" to GM to start a fight. Then whoever's turn it is taps Act.
Ana's characters fight, Bo's cast at several foes, and Cy's heal.

  /fight start who:Salvage Drone

That campaign is The Derelict. The GM can also have a fight in Flux, or one in Effort:

  /campaign bind name:Ashfall
  /fight start who:Ash Wolf
  /campaign bind name:Lantern Street
  /fight start who:Night Warden

For an encounter from a bestiary, the GM taps Fight on /play. Rest and Recap are beside it.
To begin from nothing, the GM taps Start a campaign on /help.
"""


async def serve(*, port: int | None = None) -> None:
    """Serves the demo until its page is closed or a signal stops it."""
    async with table(port=port) as page:
        print(f"The demo is ready. Open {page.url}\n\n{TO_TRY}\nNothing is kept. Ctrl+C stops.", flush=True)
        closed = asyncio.ensure_future(page.wait_closed())
        with suppress(NotImplementedError):  # not on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
        await asyncio.wait([closed])


@asynccontextmanager
async def table(
    *, port: int | None = None, rng: Dice | None = None, server: SetUp | None = None
) -> AsyncIterator[Preview]:
    """Starts the bot in a simulated server, and yields the page that shows it. `server` makes another."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory(prefix="threefold-demo-") as folder:
        bot = create_bot(f"sqlite+aiosqlite:///{folder}/demo.db", rng=rng)
        try:
            async with simcord.run(bot, settle_timeout=120, check_errors=False) as env:
                channel, people = await (server or set_up)(env)
                pictures = await _draw_emojis(bot)
                preview = env.preview(channel, viewers=people, layout="channel", port=port, assets=pictures)
                async with preview as page:
                    page._media_worker = _RememberingWorker()
                    yield page
        finally:
            await bot.close()


async def _draw_emojis(bot: discord.Client) -> dict[str, tuple[str, bytes]]:
    """Returns the file name and image of each of the bot's emojis, by URL. simcord itself keeps no image."""
    emoji_ids = {emoji.name: emoji.id for emoji in await bot.fetch_application_emojis()}
    files = {}
    for picture in PICTURES:
        if picture.name in emoji_ids:
            url = f"https://cdn.simcord.invalid/emojis/{emoji_ids[picture.name]}.png"
            files[url] = (f"{picture.name}.png", dice_drawing.png(picture))
    return files


class _RememberingWorker(MediaWorker):
    """Checks each picture once, and one at a time.

    simcord's own worker checks each in a new process at every change of viewer, and fails past 8 at once.
    A fight shows dozens of dice.
    """

    def __init__(self) -> None:
        super().__init__()
        self._checked: dict[tuple[bytes, float | None], MediaInfo] = {}
        self._one_at_a_time = asyncio.Lock()

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        async with self._one_at_a_time:
            if (blob, media_time) not in self._checked:
                self._checked[blob, media_time] = await super().validate(key, blob, media_time=media_time)
        return self._checked[blob, media_time]


async def set_up(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Makes the server, its campaigns and their characters, through the bot's own commands as a GM would.

    Returns the channel to play in, and the people: a newcomer, the three players and the GM.
    """
    env.backend.bot_user.name = "Threefold"
    guild = env.create_guild("Threefold demo")
    await env.settle()
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True, manage_channels=True))
    gm = guild.add_member(env.create_user("GM"), roles=[role])
    players = [guild.add_member(env.create_user(name)) for name in ("Ana", "Bo", "Cy")]
    for system in _CAMPAIGNS:
        await _create_campaign(guild.create_text_channel(system), system, gm, players)
    channel = guild.create_text_channel("table")
    first_played, _ = _CAMPAIGNS["degree"]
    await gm.slash(channel, "campaign bind", name=first_played)
    newcomer = guild.add_member(env.create_user("Di"))
    for player in (newcomer, *players):
        await player.slash(channel, "play")
    return channel, [newcomer, *players, gm]


async def _create_campaign(
    channel: simcord.ChannelHandle, system: str, gm: simcord.MemberActor, players: list[simcord.MemberActor]
) -> None:
    """Creates a system's campaign, with a character for each player and several opponents for the GM."""
    campaign, sheets = _CAMPAIGNS[system]
    *characters, opponent = sheets.items()
    await gm.slash(channel, "campaign create", name=campaign, game=system)
    for player, (name, stats) in zip(players, characters, strict=True):
        await player.slash(channel, "sheet create", name=name, stats=stats)
    name, stats = opponent
    await gm.slash(channel, "sheet create", name=name, stats=stats, count=_OPPONENT_COUNT)
