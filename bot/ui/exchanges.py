"""How an exchange reads: each side's roll in its game's own words, and what came of it for the target."""

from bot.records.exchanges import Blow, Effects, ExchangeView
from bot.records.rolls import RollView
from bot.rules.fights.flux import ATTACK_PENALTIES, WOUND_STATUSES
from bot.text.names import listed
from bot.text.numbers import signed, unsigned
from bot.ui import conditions, reserves
from bot.ui.games import WORDING
from bot.ui.text import dotted, escape


def verdict(view: ExchangeView) -> str:
    """Returns the outcome, with how well each side rolled."""
    if view.outcome == "Waiting":
        return "Waiting for Defend" if view.needs_defend else "Waiting"
    if view.outcome == "Skipped":
        return "Skipped: down, gone or out of the fight"
    measured = " against ".join(WORDING[roll.type].measure(roll) for roll in view.rolls)
    if view.defense and not view.attack:
        measured += " to defend"
    if view.undecided and view.outcome == "Failure":  # which it may yet not be
        return dotted(measured, "Sacrifice to decide")
    if view.undecided:
        return dotted(view.outcome, measured, "Sacrifice to decide")
    return dotted(view.outcome, measured)


def roll_lines(view: RollView | None, roller: str, target: str | None) -> list[str]:
    """Returns who rolled what, and their dice. There are no lines for a roll that was not made."""
    if view is None:
        return []
    wording = WORDING[view.type]
    task_lines = wording.task_lines(view.plan, roller, target)
    dice_lines = wording.dice_lines(view)
    if not dice_lines and not view.dice_shown:  # or the card would seem to break off
        task_lines[-1] += " (dice hidden)"
    return task_lines + dice_lines


def aftermath_lines(view: ExchangeView, target: str, rolled: int | None, *, is_named: bool) -> list[str]:
    """Returns what the action did to the target, and any Injury check.

    `rolled` is its damage roll. `is_named` says that the lines go under the target's name already.
    """
    lines = []
    if rolled is not None and view.blow and (view.blow.multiplier != 1 or view.blow.reduction):
        lines.append(_damage_sum(rolled, view.blow))
    lines += _harm_lines(view, target)
    effects = _effect_lines(view.effects) if view.effects else []
    if effects and not is_named:
        effects[0] = f"{target}: {effects[0]}"
    lines += effects
    return lines + _injury_lines(view, target)


def aftermath_in_brief(view: ExchangeView) -> list[str]:
    """Returns a few words for each thing that the action did to the target, the weightiest first."""
    parts = []
    if view.dealt is not None:
        parts.append(f"{view.dealt:,} damage")
    if view.health:
        parts.append(view.health)
    if view.wound:
        parts.append(f"{view.wound} wound")
    elif "injury" in view.offers:
        parts.append("Injury check due")
    if view.effects:
        change = view.effects.change
        parts += [reserves.line(after) for _, after in change.reserves]
        if view.effects.health and not change.reserves:
            parts.append(view.effects.health)
        parts += conditions.changes(change.before, change.after)
    return parts


def wound_text(view: ExchangeView) -> str:
    """Says what came of an Injury check that has been rolled."""
    if view.wound is None:
        return "**no wound**"
    text = f"a **{view.wound} wound**"
    penalty = ATTACK_PENALTIES[WOUND_STATUSES[view.wound]]
    if penalty:
        text += f": {signed(-penalty)} on attacks until it is treated"
    return text


def _damage_sum(rolled: int, blow: Blow) -> str:
    """Shows what became of the damage that was rolled, such as "6 × 2 − 3 stopped = 9"."""
    text = unsigned(rolled)
    if blow.multiplier != 1:
        text += f" × {blow.multiplier}"
    if blow.reduction > 0:
        text += f" − {blow.reduction:,} stopped"
    elif blow.reduction < 0:
        text += f" + {-blow.reduction:,} more"
    total = rolled * blow.multiplier - blow.reduction
    text += f" = {unsigned(total)}"
    if total < 0:
        text += ", so none"
    return text


def _harm_lines(view: ExchangeView, target: str) -> list[str]:
    """Returns what the target lost, or only how hurt it looks if its numbers may not be seen."""
    shown = []
    if view.dealt is not None and view.reserve:
        shown.append(f"{target} takes **{view.dealt:,} damage**")
        shown += reserves.change(*view.reserve)
        if view.void:
            shown.append(f"Void +{view.void:,}")
    if view.health == "down" or (view.health and view.dealt is None):
        shown.append(f"{target} is **{view.health}**")
    return shown


def _effect_lines(effects: Effects) -> list[str]:
    """Returns the target's pools and statuses as the action left them."""
    change = effects.change
    said = []
    for before, after in change.reserves:
        said += reserves.change(before, after)
    if effects.health and not change.reserves:
        said.append(f"**{effects.health}**")
    said += conditions.changes(change.before, change.after)
    if effects.left_to_gms:
        said.append(f"Only a GM can change {escape(listed(effects.left_to_gms))}")
    return said


def _injury_lines(view: ExchangeView, target: str) -> list[str]:
    """Returns the Injury check and its wound, or says that one is due."""
    if view.injury:
        return [
            "**Injury check**",
            *roll_lines(view.injury, target, None),
            f"{target} has {wound_text(view)}",
        ]
    if "injury" in view.offers:
        return ["An Injury check is due."]
    return []
