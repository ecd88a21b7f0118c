"""`threefold demo`: the real bot in simcord's browser preview, on a database that is thrown away."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.client import create_bot
from bot.rules.dice import Dice
from bot.ui import dice_drawing
from bot.ui.dice_pictures import PICTURES

# For each system: its campaign, then Ana's character, Bo's, and an NPC.
_CAMPAIGNS = {
    "flux": ("Ashfall", {
        "Cleo": "Strength 6, Combat 7, Attack = Combat + Strength, Defense 11, CAS 2",
        "Matt": "Strength 4, Combat 5, Attack = Combat + Strength, Defense 9",
        "Ash Wolf": "Attack 12, Defense 8",
    }),
    "effort": ("Lantern Street", {
        "Ivy": "talent Skills d10, Lockpicking (Skills) 2d8 with Agility and Picks, "
               "quality Agility +2, tool Picks +1",
        "Rook": "talent Martial d12, Sword (Martial) Master, Lockpicking (Skills) Novice",
        "Night Warden": "Sword (Martial) Journeyman",
    }),
    "degree": ("The Derelict", {
        "Vex": "Strength +3, Agility -2, Will +1, skill Climbing +1",
        "Oru": "Strength 0, Agility +1, Will +5, skill Climbing +2",
        "Salvage Drone": "Strength +4, Awareness +2",
    }),
}  # fmt: skip

TO_TRY = """\
You start as Ana, who plays Vex (Degree), Cleo (Flux) and Ivy (Effort).
In the message box, type a command's name and press Enter, then fill in its options.
Enter sends it. The simulator takes a whole pasted line for chat.

  /degree test attribute:Strength
  /flux contest power:Attack against:9
  /effort roll tn:6 ability:Lockpicking
  /help

Switch "Viewing as" to GM for these:

  /degree ask attribute:Agility
  /reserve damage attribute:Strength amount:3 character:Vex bleed:1
  /turn next
  /campaign bind name:Ashfall

The campaigns are The Derelict (Degree), Ashfall (Flux) and Lantern Street (Effort)."""


async def serve(port: int | None) -> None:
    async with table(port) as page:
        print(f"The demo is ready. Open {page.url}\n\n{TO_TRY}\nNothing is kept. Ctrl+C stops.", flush=True)
        closed = asyncio.ensure_future(page.wait_closed())
        with suppress(NotImplementedError):  # not on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
        await asyncio.wait([closed])


@asynccontextmanager
async def table(port: int | None = None, rng: Dice | None = None) -> AsyncIterator[Preview]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory(prefix="threefold-demo-") as folder:
        bot = create_bot(f"sqlite+aiosqlite:///{folder}/demo.db", rng=rng)
        try:
            async with simcord.run(bot, settle_timeout=30, check_errors=False) as env:
                channel, people = await set_up(env)
                async with env.preview(
                    channel, viewers=people, layout="channel", port=port, assets=await _pictures(bot)
                ) as page:
                    yield page
        finally:
            await bot.close()


async def _pictures(bot: discord.Client) -> dict[str, tuple[str, bytes]]:
    """simcord keeps no image of an emoji, so its page is handed them."""
    ids = {emoji.name: emoji.id for emoji in await bot.fetch_application_emojis()}
    return {
        f"https://cdn.simcord.invalid/emojis/{ids[each.name]}.png": (
            f"{each.name}.png",
            dice_drawing.png(each),
        )
        for each in PICTURES
        if each.name in ids
    }


async def set_up(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Through the bot's own commands, as a GM would."""
    env.backend.bot_user.name = "Threefold"
    guild = env.create_guild("Threefold demo")
    await env.settle()
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True, manage_channels=True))
    gm = guild.add_member(env.create_user("GM"), roles=[role])
    ana, bo = (guild.add_member(env.create_user(name)) for name in ("Ana", "Bo"))
    for system, (campaign, sheets) in _CAMPAIGNS.items():
        channel = guild.create_text_channel(system)
        await gm.slash(channel, "campaign create", name=campaign)
        for person, (name, stats) in zip((ana, bo, gm), sheets.items(), strict=True):
            await person.slash(
                channel, "sheet create", name=name, system=system, stats=stats, npc=person is gm
            )
    channel = guild.create_text_channel("table")
    await gm.slash(channel, "campaign bind", name=campaign)
    await ana.slash(channel, "sheet use", character="Vex")
    await bo.slash(channel, "sheet use", character="Oru")
    return channel, [ana, bo, gm]
