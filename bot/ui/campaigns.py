"""Cards about campaigns, and about erasing things."""

from bot.records.views import CampaignView
from bot.rules.house import HouseRules
from bot.text.names import listed
from bot.ui import house, receipts
from bot.ui.card import FAILURE, Card
from bot.ui.controls import CANCEL, Control
from bot.ui.imports import transfers
from bot.ui.reserves import shared_counter_lines, time_of
from bot.ui.text import bold, dotted, escape


class DeleteCampaign(Control, word="delete_campaign"):
    """Confirms that a campaign is to be deleted."""

    campaign_id: int


class Forget(Control, word="forget"):
    """Confirms that a person's data in the server is to be erased."""

    user_id: int


def campaign_card(campaign: CampaignView) -> Card:
    """Returns the card of a campaign's turn, game, GMs, channels and house rules."""
    state = campaign.state
    turn = time_of(state).capitalize()
    if state.combat:
        turn = dotted(turn, "in combat")
    lines = [turn, _game_line(campaign), _gms_line(campaign), _channels_line(campaign)]
    lines += shared_counter_lines(state)
    changed_rules = house.changes(HouseRules(), state.rules)
    if changed_rules:
        lines += ["House rules that differ from the defaults:", *changed_rules]
    else:
        lines.append("House rules: the defaults")
    return Card(escape(campaign.name), lines, private=True)


def list_card(campaigns: list[CampaignView]) -> Card:
    """Returns the card that lists a server's campaigns."""
    blocks = []
    for campaign in campaigns:
        heading = bold(campaign.name)
        if campaign.here:
            heading = dotted(heading, "here")
        blocks.append("\n".join([heading, _gms_line(campaign), _channels_line(campaign)]))
    return Card("Campaigns", blocks, private=True)


def delete_card(campaign: CampaignView) -> Card:
    """Returns the question that comes before a campaign is deleted, with all that would be lost."""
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
    """Returns the answer to a campaign's deletion. `copied` says that its export was sent first."""
    text = f"{name} has been deleted."
    if copied:
        text += " Download its export now: Discord does not keep private messages like these."
    return receipts.instead(text)


def forget_card(user_id: int, names: list[str]) -> Card:
    """Returns the question that `/forget` asks. `names` are those of the person's sheets."""
    sheets = "Any sheets you once had"
    if names:
        sheets = f"Your sheets ({escape(listed(names))}) and their rolls"
    return Card(
        "Erase your data in this server?",
        [
            f"{sheets} are erased, and so are the rolls that you saved, shared ones too. "
            "Your name, notes and reasons leave the log and every copy of them, "
            "and you stop being an appointed GM.",
            "**That can't be undone, and no copy is made**: to keep one, cancel and run `/sheet export`.",
        ],
        FAILURE,
        buttons=[Forget(user_id).button("Delete", "danger"), CANCEL],
        private=True,
    )


def _game_line(campaign: CampaignView) -> str:
    if campaign.state.game is None:
        return "Game: none chosen. A GM chooses one with `/campaign rules`."
    return f"Game: {house.game_title(campaign.state.game)}"


def _gms_line(campaign: CampaignView) -> str:
    gms = [escape(name) for name in campaign.gm_names]
    gms += [f"anyone with the role {escape(role.name)}" for role in campaign.gm_roles]
    if campaign.is_default:
        gms.append("anyone with Manage Server")
    return "GMs: " + (listed(gms) or "none; Manage Server can appoint one")


def _channels_line(campaign: CampaignView) -> str:
    channels = [f"<#{channel_id}>" for channel_id in campaign.channel_ids]
    if campaign.is_default:
        channels.append("every unbound channel")
    return "Channels: " + (listed(channels) or "none")
