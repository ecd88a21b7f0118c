"""Uploads the pictures of dice as the application's emojis. Until they are there, cards use text."""

import logging

from discord.ext import commands, tasks

from bot.cogs.runtime.discord_errors import TOO_MANY_EMOJIS, UNREACHABLE, has_code, is_bad_request
from bot.cogs.runtime.services import Services
from bot.ui.pictures.dice_pictures import PICTURES, Picture
from bot.ui.pictures.drawing import draw_picture

log = logging.getLogger(__name__)

_MOST_FAULTS_IN_A_ROW = 3  # then the fault is Discord's, and not one picture's


class Pictures(commands.Cog):
    """Keeps `Services.emojis` equal to the application's emojis."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self._bot = bot
        self._emojis = services.emojis

    async def cog_load(self) -> None:
        self.keep_uploaded.start()

    async def cog_unload(self) -> None:
        self.keep_uploaded.cancel()

    @tasks.loop(hours=1)
    async def keep_uploaded(self) -> None:
        """Reads which emojis the application has, and uploads those that it lacks."""
        try:
            found = await self._bot.fetch_application_emojis()
            self._emojis.clear()
            self._emojis.update({emoji.name: str(emoji) for emoji in found})
            if self._has_first_shard():  # the other processes find them within the hour
                await self._upload([picture for picture in PICTURES if picture.name not in self._emojis])
        except UNREACHABLE as error:
            log.warning("Some dice are shown as text until the next try, in an hour: %s", error)
        except Exception:  # an error that escaped would end the hourly loop for good
            log.exception("Could not upload the pictures of dice")

    def _has_first_shard(self) -> bool:
        return not self._bot.shard_ids or 0 in self._bot.shard_ids

    async def _upload(self, missing: list[Picture]) -> None:
        """Uploads each picture, and passes over any that fails. It gives up only if all the rest would."""
        uploaded = 0
        faults_in_a_row = 0
        for picture in missing:
            image = await draw_picture(_draw, picture)
            try:
                emoji = await self._bot.create_application_emoji(name=picture.name, image=image)
            except UNREACHABLE as error:
                if not is_bad_request(error):
                    faults_in_a_row += 1
                if faults_in_a_row == _MOST_FAULTS_IN_A_ROW or has_code(error, TOO_MANY_EMOJIS):
                    raise
                log.warning("The die %s is shown as text until the next try: %s", picture.name, error)
            else:
                self._emojis[picture.name] = str(emoji)
                uploaded += 1
                faults_in_a_row = 0
        if uploaded:
            log.info("Uploaded the pictures of %d dice", uploaded)


def _draw(picture: Picture) -> bytes:
    from bot.ui.pictures import dice_drawing  # here, so that only the process that draws loads Pillow

    return dice_drawing.png(picture)
