"""The /campaign commands."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.runtime import attachments, autocomplete, options
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.declarations import works_anywhere
from bot.cogs.runtime.handlers import handles
from bot.cogs.runtime.services import Interaction
from bot.errors import Refusal
from bot.play import campaigns, gms, suggestions
from bot.play.core.table import Table
from bot.rules.house import RECOVERY, REMIND, Cancellation, Explosions, Mode, Overwhelming, SureWin, Unskilled
from bot.rules.sheets import System
from bot.ui import campaigns as cards
from bot.ui import founding, house, receipts

_COMPLETE_CAMPAIGN = autocomplete.from_table(suggestions.campaign_names)


@works_anywhere
class Campaigns(
    commands.GroupCog, name="campaign", description="Campaigns: their channels, GMs and house rules"
):
    @app_commands.command(description="Start a campaign in this channel. Needs Manage Channels")
    @app_commands.describe(
        name="The campaign's name",
        gm="Its GM. Left out: you",
        game="The game that new sheets are for, unless they say",
    )
    async def create(
        self, interaction: Interaction, name: str, gm: discord.User | None = None, game: System | None = None
    ) -> None:
        async with Answer(interaction) as answer:
            first_gm = options.require_person(gm or interaction.user)
            logged = await answer.write(campaigns.create, name, first_gm, game)
            await answer.send(founding.founded_card(logged, game))

    @app_commands.command(description="See this channel's campaign: its turn, GMs and channels")
    async def show(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            campaign = await answer.read(campaigns.show)
            await answer.send(cards.campaign_card(campaign))

    @app_commands.command(name="list", description="List this server's campaigns")
    async def list_(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            all_campaigns = await answer.read(campaigns.show_all)
            await answer.send(cards.list_card(all_campaigns))

    @app_commands.command(description="See the house rules, or as GM change them or the campaign's game")
    @app_commands.describe(
        cancellation="Flux: when effects clash, one wins (override) or both drop out (mutual)",
        explosions="Flux: 6s and 1s add a die always, only in combat, or when an effect grants it",
        need_cap="Flux: tiers never push the need past 4",
        overwhelming="Flux: extra dice from 3 tiers up go by the book's examples, or its formula",
        sure_win="Flux: how many tiers up is a sure win",
        chain_on_zero="Flux: a win on a net of 0 keeps an action chain going",
        critical_at="Flux: the net that makes a critical. Usually 3",
        botch_at="Flux: the net that can make a botch. Usually -2",
        bleed_stacks="Degree: a second -10 on an attribute adds to its bleed",
        mode="Effort: basic has no qualities, tools, tags, boosts or Luck",
        lock_sheets="Only GMs edit the party's sheets, tags, counters and statuses",
        unskilled="Degree: whoever lacks the skill that a request asks for rolls it at -10, or without it",
        pings="A request, a Defend and a turn in a fight mention their players, or for an NPC the GMs",
        remind="Hours after which an open turn, Defend or request gets one reminder. 0 for none",
        recovery="Degree: the points that each reserve gets back in an hour of rest",
        game="The game that new sheets are for, unless they say. A campaign may still mix games",
    )
    async def rules(
        self,
        interaction: Interaction,
        lock_sheets: bool | None = None,
        cancellation: Cancellation | None = None,
        explosions: Explosions | None = None,
        need_cap: bool | None = None,
        overwhelming: Overwhelming | None = None,
        sure_win: SureWin | None = None,
        chain_on_zero: bool | None = None,
        critical_at: app_commands.Range[int, 1, 20] | None = None,
        botch_at: app_commands.Range[int, -20, -1] | None = None,
        bleed_stacks: bool | None = None,
        mode: Mode | None = None,
        unskilled: Unskilled | None = None,
        pings: bool | None = None,
        game: Literal[System, "none"] | None = None,
        remind: app_commands.Range[int, 0, REMIND[1]] | None = None,
        recovery: app_commands.Range[int, 0, RECOVERY[1]] | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            changes = dict(iter(interaction.namespace))  # just the options that were given
            if game == "none":
                changes["game"] = None
            if changes:
                logged = await answer.write(campaigns.set_rules, changes)
                await answer.send(*receipts.done(logged))
            else:
                campaign_name, rules = await answer.read(campaigns.house_rules)
                await answer.send(house.rules_card(campaign_name, rules))

    @app_commands.command(description="GM: appoint another GM of this campaign, or a role, or remove one")
    @app_commands.describe(
        member="Who",
        remove="Set to True to remove them as GM",
        role="In place of member: whoever has this role is a GM",
    )
    async def gm(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        remove: bool = False,
        role: discord.Role | None = None,
    ) -> None:
        async with Answer(interaction) as answer:
            if member and not role:
                logged = await answer.write(gms.set_gm, options.require_person(member), remove=remove)
            elif role and not member:
                logged = await answer.write(gms.set_role, options.require_role(role), remove=remove)
            else:
                await answer.read(Table.require_server)
                raise Refusal("Give either member, for one person, or role, for everyone who has it.")
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="Have this channel play a campaign that exists. Needs Manage Channels")
    @app_commands.describe(name="The campaign")
    @app_commands.autocomplete(name=_COMPLETE_CAMPAIGN)
    async def bind(self, interaction: Interaction, name: str) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(campaigns.bind, name)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="GM: free this channel from its campaign, which is kept")
    async def unbind(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            logged = await answer.write(campaigns.unbind)
            await answer.send(*receipts.done(logged))

    @app_commands.command(description="GM: save the campaign as JSON, and its log as CSV")
    async def export(self, interaction: Interaction) -> None:
        async with Answer(interaction) as answer:
            await attachments.export_campaign(answer)

    @app_commands.command(name="import", description="GM: bring in a campaign from /campaign export")
    @app_commands.describe(file="The campaign.json of an export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with Answer(interaction) as answer:
            await attachments.import_campaign(answer, file)

    @app_commands.command(description="GM: erase a campaign with its NPCs and log. Asks first")
    @app_commands.describe(name="Which campaign. Left out: this channel's")
    @app_commands.autocomplete(name=_COMPLETE_CAMPAIGN)
    async def delete(self, interaction: Interaction, name: str | None = None) -> None:
        async with Answer(interaction) as answer:
            campaign = await answer.read(campaigns.ask_to_delete, name)
            await answer.send(cards.delete_card(campaign))

    @handles(cards.DeleteCampaign)
    async def confirm_delete(self, answer: Answer, tap: cards.DeleteCampaign) -> None:
        """Erases a campaign, after sending its export to a caller who is owed one."""
        copied_up_to = None
        if await answer.read(campaigns.is_owed_a_copy, tap.campaign_id):
            # If the files don't arrive, this raises, and nothing is erased.
            copied_up_to = await attachments.export_campaign(answer, tap.campaign_id)
        name = await answer.write(campaigns.delete, tap.campaign_id, copied_up_to)
        await answer.send(cards.deleted_card(name, copied=copied_up_to is not None))
