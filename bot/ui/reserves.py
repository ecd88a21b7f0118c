"""Reserves and pools: one way of showing them, on every card."""

from bot.records.views import CharacterView, Party
from bot.rules.degree import CRITICAL_LOSS
from bot.rules.pools import AnyReserve, PoolReserve
from bot.rules.reserves import SIZE, Reserve
from bot.text.names import fold
from bot.text.numbers import counted, signed
from bot.ui.card import FAILURE, NEUTRAL, Card
from bot.ui.conditions import marks
from bot.ui.sizes import DESCRIPTION
from bot.ui.text import dotted, escape, length, name

RETIRED_BOARD = Card("Reserve board", ["A newer board has taken this one's place."])


def line(reserve: AnyReserve) -> str:
    bleeding = reserve.bleed and f"bleeding {reserve.bleed}"
    if isinstance(reserve, PoolReserve):
        return dotted(f"{escape(reserve.name)} {reserve.points:,}/{reserve.maximum:,}", bleeding)
    score = f"{escape(reserve.name)} {signed(reserve.score)} (max {signed(reserve.maximum)})"
    return dotted(score, f"reserve {reserve.points}/{SIZE}", bleeding)


def state(reserve: AnyReserve, *, ticks: bool = True) -> list[str]:
    """`ticks` is False for a character whom turns skip."""
    outlook = _outlook(reserve) if ticks or not reserve.bleed else "the bleed waits"
    return [line(reserve), f"{bar(reserve)} {outlook}".strip()]


def hurt_lines(character: CharacterView) -> list[str]:
    ticks = character.in_party and not character.condition.away
    return [text for reserve in _hurt(character) for text in state(reserve, ticks=ticks)]


def change(before: AnyReserve, after: AnyReserve) -> list[str]:
    if before == after:
        return state(after)
    lines = [line(after), f"{bar(after)} {_movement(before, after)}".strip()]
    emptied = after.critical and after.lost > before.lost
    if isinstance(before, Reserve) and isinstance(after, Reserve):
        if scores := after.score - before.score:
            points = f"{counted(abs(scores), 'point')} {'back' if scores > 0 else 'lost'}"
            lines.append(f"**{escape(after.name)} {signed(before.score)} → {signed(after.score)}**: {points}")
        if emptied:
            effect = f": {CRITICAL_LOSS[after.name]}" if after.name in CRITICAL_LOSS else ""
            return [*lines, f"**Critical loss{effect}.** Damage and bleed stop here."]
    if after.bleed != before.bleed:
        lines.append(f"Bleeds {after.bleed} a turn until healed" if after.bleed else "The bleed stops")
    return lines


def bar(reserve: AnyReserve) -> str:
    """A reserve that has just run out is drawn empty, since the full one behind it would look unhurt."""
    if isinstance(reserve, PoolReserve):
        filled = -(-SIZE * reserve.points // max(1, reserve.maximum))
        filled = min(filled, SIZE - bool(reserve.lost))
    else:
        filled = reserve.points % SIZE if reserve.lost else SIZE
    return "▰" * filled + "▱" * (SIZE - filled)


def character_card(portrait: CharacterView) -> Card:
    sheet, condition, hurt = portrait.sheet, portrait.condition, _hurt(portrait)
    on_sheet = {fold(entry.name) for entry in sheet.entries()}
    whole = [r for r in condition.reserves(sheet) if isinstance(r, PoolReserve) or fold(r.name) in on_sheet]
    lines = hurt_lines(portrait) + [text for reserve in whole if not reserve.hurt for text in state(reserve)]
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
        f"Reserves · turn {party.state.turn}",
        _party_lines(hurt) or ["Nobody is hurt."],
        FAILURE if hurt else NEUTRAL,
        party.campaign,
        private=True,
    )


def board_card(party: Party) -> Card:
    affected = [member for member in party.members if _hurt(member) or marks(member.condition)]
    whole = ", ".join(escape(member.who.name) for member in party.members if member not in affected)
    return Card(
        dotted("Reserve board", f"turn {party.state.turn}", party.state.combat and "combat"),
        _party_lines(affected) + ([f"Whole: {whole}"] if whole else []) or ["Nobody is in the party yet."],
        FAILURE if any(map(_hurt, affected)) else NEUTRAL,
        dotted(party.campaign, "keeps itself current"),
        overflow="/reserve show lists everyone who is hurt.",
    )


def _outlook(reserve: AnyReserve) -> str:
    if isinstance(reserve, PoolReserve):
        turns = -(-reserve.points // reserve.bleed) if reserve.bleed else 0
        return f"empty in {counted(turns, 'turn')}" if turns else ""
    if reserve.critical:
        return dotted("**critical loss**", CRITICAL_LOSS.get(reserve.name))
    if turns := reserve.turns_to_next_point or 0:
        then = reserve.after_turns(turns)
        coming = "critical loss" if then.critical else f"score {signed(then.score)}"
        return f"{coming} in {counted(turns, 'turn')}"
    down = reserve.maximum - reserve.score
    return f"{counted(down, 'point')} down" if down else ""


def _movement(before: AnyReserve, after: AnyReserve) -> str:
    moved = after.lost - before.lost
    if isinstance(after, PoolReserve):
        moved = before.points - after.points
    said = f"{abs(moved):,} {'lost' if moved > 0 else 'back'}" if moved else ""
    if not moved or before.points - after.points != moved:  # a reserve that refilled could read "10 → 10"
        return said
    return f"{said}, {before.points:,} → {after.points:,}"


def _hurt(portrait: CharacterView) -> list[AnyReserve]:
    return sorted(portrait.condition.hurt_reserves(portrait.sheet), key=lambda reserve: not reserve.bleed)


def _party_lines(members: list[CharacterView]) -> list[str]:
    """Those who bleed come first. A large party is shown without bars, so that more of it fits."""
    members = sorted(members, key=lambda member: not any(reserve.bleed for reserve in _hurt(member)))
    heads = [dotted(name(m.who), m.who.npc and "NPC", marks(m.condition)) for m in members]
    pairs = list(zip(heads, map(_hurt, members), strict=True))
    full = ["\n".join([head, *hurt_lines(member)]) for head, member in zip(heads, members, strict=True)]
    if length("\n".join(full)) < DESCRIPTION - 500:
        return full
    return [f"{head} {'; '.join(map(line, hurt))}" for head, hurt in pairs]
