"""Cards about campaigns, and about erasing things."""

from bot.records.views import CampaignView
from bot.rules.house import HouseRules
from bot.text.names import listed
from bot.ui import actions, house
from bot.ui.card import FAILURE, Card
from bot.ui.controls import CANCEL, Control
from bot.ui.imports import transfers
from bot.ui.text import bold, dotted, escape


class DeleteCampaign(Control, word="delete_campaign"):
    campaign_id: int


class Forget(Control, word="forget"):
    user_id: int


def campaign_card(campaign: CampaignView) -> Card:
    state = campaign.state
    changed = house.changes(HouseRules(), state.rules)
    return Card(
        escape(campaign.name),
        [
            dotted(f"Turn {state.turn}", state.combat and "in combat"),
            f"GMs: {_gms(campaign)}",
            f"Channels: {_channels(campaign)}",
            *(
                ["House rules that differ from the defaults:", *changed]
                if changed
                else ["House rules: the defaults"]
            ),
        ],
        private=True,
    )


def list_card(campaigns: list[CampaignView]) -> Card:
    blocks = [
        f"{dotted(bold(c.name), c.here and 'here')}\nGMs: {_gms(c)}\nChannels: {_channels(c)}"
        for c in campaigns
    ]
    return Card("Campaigns", blocks, private=True)


def delete_card(campaign: CampaignView) -> Card:
    lines = ["Its NPCs, conditions, house rules and log are erased, and **that can't be undone**."]
    if campaign.is_default and campaign.others:
        others = escape(listed(campaign.others, "or"))
        lines.insert(
            0, f"This is the campaign of every channel that is not bound to one. **It is not {others}.**"
        )
        lines.append("To delete another campaign, cancel and give its `name`.")
    if campaign.may_export:
        lines.append("Players keep their sheets. You get its export first, which `/campaign import` reads.")
        lines += transfers.left_out_lines(campaign.left_out)
    else:
        lines.append(
            "Players keep their sheets. **No copy is made**, since you are not its GM: to keep one, cancel "
            "and have one of its GMs run `/campaign export` in one of its channels."
        )
    if not campaign.may_restore:
        needed = "Manage Server" if campaign.is_default else "Manage Channels"
        lines.append(f"**You could not import it again yourself.** That takes someone with {needed}.")
    return Card(
        f"Delete {escape(campaign.name)}?",
        lines,
        FAILURE,
        buttons=[DeleteCampaign(campaign.id).button("Delete", "danger"), CANCEL],
        private=True,
    )


def deleted_card(name: str, *, copied: bool) -> Card:
    advice = " Download its export now: Discord does not keep private messages like these." if copied else ""
    return actions.instead(f"{name} has been deleted.{advice}")


def forget_card(user_id: int, names: list[str]) -> Card:
    sheets = f"Your sheets ({escape(listed(names))}) and their rolls" if names else "Any sheets you once had"
    return Card(
        "Erase your data in this server?",
        [
            f"{sheets} are erased, and so are the rolls that you saved, shared ones too. "
            "Your name, notes and reasons leave the log and every copy of them, and you stop being a GM.",
            "**That can't be undone, and no copy is made**: to keep one, cancel and run `/sheet export`.",
        ],
        FAILURE,
        buttons=[Forget(user_id).button("Delete", "danger"), CANCEL],
        private=True,
    )


def _gms(campaign: CampaignView) -> str:
    admins = ["anyone with Manage Server"] if campaign.is_default else []
    return listed([*map(escape, campaign.gm_names), *admins]) or "none; Manage Server can appoint one"


def _channels(campaign: CampaignView) -> str:
    unbound = ["every unbound channel"] if campaign.is_default else []
    return listed([*(f"<#{channel}>" for channel in campaign.channel_ids), *unbound]) or "none"
