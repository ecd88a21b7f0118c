"""Reserves and conditions: one way of showing them, on every card."""

from bot.records.views import CharacterView, Party
from bot.rules.condition import Condition
from bot.rules.flux import Chain, Effect
from bot.rules.reserves import SIZE, Reserve
from bot.rules.sheets import DegreeSheet
from bot.text.numbers import counted, signed
from bot.ui.card import FAILURE, NEUTRAL, Card
from bot.ui.sizes import DESCRIPTION
from bot.ui.text import dotted, escape, length, name

RETIRED_BOARD = Card("Reserve board", ["A newer board has taken this one's place."])


def line(reserve: Reserve) -> str:
    return dotted(
        f"{escape(reserve.attribute)} {signed(reserve.score)} (max {signed(reserve.maximum)})",
        f"reserve {reserve.points}/{SIZE}",
        reserve.bleed and f"bleeding {reserve.bleed}",
    )


def state(reserve: Reserve) -> list[str]:
    """An emptied reserve refills as the score drops, so beside the bar it says how far that has fallen."""
    turns, down = reserve.turns_to_next_point, reserve.maximum - reserve.score
    if reserve.critical:
        outlook = "**critical loss**"
    elif turns:
        outlook = f"score {signed(reserve.after_turns(turns).score)} in {counted(turns, 'turn')}"
    else:
        outlook = f"{counted(down, 'point')} down" if down else ""
    return [line(reserve), f"{_bar(reserve)} {outlook}".strip()]


def change(before: Reserve, after: Reserve) -> list[str]:
    if before == after:
        return state(after)
    moved, scores = after.lost - before.lost, after.score - before.score
    lines = [line(after), f"{_bar(after)} {_movement(before, after)}".strip()]
    if scores:
        points = f"{counted(abs(scores), 'point')} {'back' if scores > 0 else 'lost'}"
        lines.append(
            f"**{escape(after.attribute)} {signed(before.score)} → {signed(after.score)}**: {points}"
        )
    if after.critical and moved > 0:
        lines.append("**Critical loss.** Damage and bleed stop here.")
    elif after.bleed != before.bleed:
        lines.append(f"Bleeds {after.bleed} a turn until healed" if after.bleed else "The bleed stops")
    return lines


def effect(which: Effect, rounds: int | None) -> str:
    return f"{which.title()} {'until removed' if rounds is None else 'for ' + counted(rounds, 'round')}"


def chain(actions: Chain) -> str:
    return f"{counted(actions.actions, 'action')} this round{', chain ended' if actions.ended else ''}"


def marks(condition: Condition) -> str:
    """A condition in a few words, without its reserves and its action chain."""
    tags = condition.tags and counted(condition.tags, "Supernal tag")
    return dotted(
        condition.away and "away", tags, *(effect(*lasting) for lasting in condition.effects.items())
    )


def one_card(portrait: CharacterView) -> Card:
    sheet, condition = portrait.sheet, portrait.condition
    assert isinstance(sheet, DegreeSheet)
    hurt = _hurt(portrait)
    whole = [r for a in sheet.attributes if not (r := condition.reserve(sheet, a)).hurt]
    lines = [text for reserve in hurt + whole for text in state(reserve)]
    return Card(
        dotted(escape(portrait.who.name), "hurt" if hurt else "whole"),
        [*filter(None, [marks(condition)]), *(lines or ["Every reserve is full."])],
        FAILURE if hurt else NEUTRAL,
        portrait.campaign,
        private=True,
    )


def party_card(party: Party) -> Card:
    hurt = [member for member in party.members if _hurt(member)]
    return Card(
        f"Reserves · turn {party.scene.turn}",
        _party_lines(hurt) or ["Nobody is hurt."],
        FAILURE if hurt else NEUTRAL,
        party.campaign,
        private=True,
    )


def board_card(party: Party) -> Card:
    affected = [member for member in party.members if _hurt(member) or marks(member.condition)]
    whole = ", ".join(escape(member.who.name) for member in party.members if member not in affected)
    return Card(
        dotted("Reserve board", f"turn {party.scene.turn}", party.scene.combat and "combat"),
        _party_lines(affected) + ([f"Whole: {whole}"] if whole else []) or ["Nobody is in the party yet."],
        FAILURE if any(map(_hurt, affected)) else NEUTRAL,
        dotted(party.campaign, "keeps itself current"),
        overflow="/reserve show lists everyone who is hurt.",
    )


def _bar(reserve: Reserve) -> str:
    return "▰" * reserve.points + "▱" * (SIZE - reserve.points)


def _movement(before: Reserve, after: Reserve) -> str:
    moved = after.lost - before.lost
    if before.score != after.score:  # the reserve refilled, so it could read "10 → 10"
        return f"{abs(moved)} {'lost' if moved > 0 else 'back'}"
    return (
        f"{abs(moved)} {'lost' if moved > 0 else 'back'}, {before.points} → {after.points}" if moved else ""
    )


def _hurt(portrait: CharacterView) -> list[Reserve]:
    return sorted(portrait.condition.hurt_reserves(portrait.sheet), key=lambda reserve: not reserve.bleed)


def _party_lines(members: list[CharacterView]) -> list[str]:
    """Those who bleed come first. A large party is shown without bars, so that more of it fits."""
    members = sorted(members, key=lambda member: not any(reserve.bleed for reserve in _hurt(member)))
    heads = [dotted(name(m.who), m.who.npc and "NPC", marks(m.condition)) for m in members]
    pairs = list(zip(heads, map(_hurt, members), strict=True))
    full = ["\n".join([head, *(text for reserve in hurt for text in state(reserve))]) for head, hurt in pairs]
    if length("\n".join(full)) < DESCRIPTION - 500:
        return full
    return [f"{head} {'; '.join(map(line, hurt))}" for head, hurt in pairs]
