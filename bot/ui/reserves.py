"""Reserves and pools: one way of showing them, on every card."""

from math import ceil

from bot.records.changes import CampaignState
from bot.records.views import CharacterView, Party
from bot.rules.degree import CRITICAL_LOSS
from bot.rules.pools import AnyReserve, PoolReserve
from bot.rules.reserves import SIZE, Reserve
from bot.text.names import fold
from bot.text.numbers import counted, signed
from bot.ui.card import FAILURE, NEUTRAL, Card
from bot.ui.conditions import counters_now, marks
from bot.ui.sizes import DESCRIPTION
from bot.ui.text import brief, dotted, escape, length, name

_LONGEST_COUNTERS = 2_000  # so that a board has room for the party too
RETIRED_BOARD = Card("Reserve board", ["A newer board has taken this one's place."])


def line(reserve: AnyReserve) -> str:
    """Returns a pool's points, or an attribute's score and reserve, with any bleed."""
    if isinstance(reserve, PoolReserve):
        parts = [f"{escape(reserve.name)} {reserve.points:,}/{reserve.maximum:,}"]
    else:
        score = f"{escape(reserve.name)} {signed(reserve.score)} (max {signed(reserve.maximum)})"
        parts = [score, f"reserve {reserve.points}/{SIZE}"]
    if reserve.bleed:
        parts.append(f"bleeding {reserve.bleed}")
    return dotted(*parts)


def state(reserve: AnyReserve, *, ticks: bool = True) -> list[str]:
    """Returns a reserve's line, then its bar and outlook. `ticks` is False if turns skip its character."""
    outlook = _outlook(reserve)
    if reserve.bleed and not ticks:
        outlook = "the bleed waits"
    return [line(reserve), f"{bar(reserve)} {outlook}".strip()]


def hurt_lines(view: CharacterView) -> list[str]:
    """Returns the lines of each of a character's hurt reserves, the bleeding ones first."""
    ticks = view.in_party and not view.condition.away
    lines = []
    for reserve in _hurt_reserves(view):
        lines += state(reserve, ticks=ticks)
    return lines


def change(before: AnyReserve, after: AnyReserve) -> list[str]:
    """Returns a reserve's line and bar after damage or healing, with what became of its score and bleed."""
    if before == after:
        return state(after)
    lines = [line(after), f"{bar(after)} {_movement(before, after)}".strip()]
    if isinstance(before, Reserve) and isinstance(after, Reserve):
        if after.score != before.score:
            lines.append(_score_change_line(before, after))
        if after.critical and after.lost > before.lost:
            lines.append(_critical_loss_line(after))
            return lines
    if after.bleed != before.bleed:
        lines.append(_bleed_line(after))
    return lines


def bar(reserve: AnyReserve) -> str:
    """Draws what is left of a reserve or pool as ten cells."""
    filled = _filled_cells(reserve)
    return "▰" * filled + "▱" * (SIZE - filled)


def character_card(view: CharacterView) -> Card:
    """Returns the card of one character's reserves: the hurt ones, then the whole ones on its sheet."""
    lines = hurt_lines(view)
    on_sheet = {fold(entry.name) for entry in view.sheet.entries()}
    for reserve in view.condition.reserves(view.sheet):
        is_listed = isinstance(reserve, PoolReserve) or fold(reserve.name) in on_sheet
        if is_listed and not reserve.hurt:
            lines += state(reserve)
    if not lines:
        lines.append("Every reserve is full.")
    condition_marks = marks(view.condition)
    if condition_marks:
        lines.insert(0, condition_marks)
    if _hurt_reserves(view):
        return Card(dotted(escape(view.who.name), "hurt"), lines, FAILURE, view.campaign, private=True)
    return Card(dotted(escape(view.who.name), "whole"), lines, NEUTRAL, view.campaign, private=True)


def party_card(party: Party) -> Card:
    """Returns the private card of everyone who is hurt."""
    title = dotted("Reserves", time_of(party.state))
    hurt = [member for member in party.members if _hurt_reserves(member)]
    counters = shared_counter_lines(party.state)
    if not hurt:
        return Card(title, [*counters, "Nobody is hurt."], NEUTRAL, party.campaign, private=True)
    return Card(title, counters + _member_blocks(hurt), FAILURE, party.campaign, private=True)


def board_card(party: Party) -> Card:
    """Returns the board: the party's hurts and statuses, then the names of those who have none."""
    title = dotted("Reserve board", time_of(party.state))
    if party.state.combat:
        title = dotted(title, "combat")
    affected = [member for member in party.members if _hurt_reserves(member) or marks(member.condition)]
    lines = _member_blocks(affected)
    whole = [escape(member.who.name) for member in party.members if member not in affected]
    if whole:
        lines.append(f"Whole: {', '.join(whole)}")
    if not lines:
        lines.append("Nobody is in the party yet.")
    lines = shared_counter_lines(party.state) + lines
    colour = NEUTRAL
    if any(_hurt_reserves(member) for member in affected):
        colour = FAILURE
    footer = dotted(party.campaign, "keeps itself current")
    return Card(title, lines, colour, footer, overflow="/reserve show lists everyone who is hurt.")


def shared_counter_lines(state: CampaignState) -> list[str]:
    """Returns a line of the campaign's own counters, or none if it has none."""
    if not state.counters:
        return []
    return [f"**Shared:** {brief(dotted(*counters_now(state.counters)), _LONGEST_COUNTERS)}"]


def time_of(state: CampaignState) -> str:
    """Returns the campaign's turn, such as "turn 3", or in a fight its round."""
    if state.fight:
        return f"round {state.fight.round}"
    return f"turn {state.turn}"


def _tick_word(reserve: AnyReserve) -> str:
    """Returns what passes between two ticks of its bleed. In a fight, a turn would mean one fighter's."""
    if reserve.in_fight:
        return "round"
    return "turn"


def _filled_cells(reserve: AnyReserve) -> int:
    if isinstance(reserve, PoolReserve):
        filled = ceil(SIZE * reserve.points / max(1, reserve.maximum))
        if reserve.lost:  # even a scratch must show
            return min(filled, SIZE - 1)
        return filled
    if not reserve.lost:
        return SIZE
    # A reserve that has just run out is drawn empty, since the full one behind it would look unhurt.
    return reserve.points % SIZE


def _score_change_line(before: Reserve, after: Reserve) -> str:
    scores = f"**{escape(after.name)} {signed(before.score)} → {signed(after.score)}**"
    points = counted(abs(after.score - before.score), "point")
    if after.score > before.score:
        return f"{scores}: {points} back"
    return f"{scores}: {points} lost"


def _critical_loss_line(reserve: Reserve) -> str:
    loss = "Critical loss"
    if reserve.name in CRITICAL_LOSS:
        loss += f": {CRITICAL_LOSS[reserve.name]}"
    return f"**{loss}.** Damage and bleed stop here."


def _bleed_line(reserve: AnyReserve) -> str:
    if reserve.bleed:
        return f"Bleeds {reserve.bleed} a {_tick_word(reserve)} until healed"
    return "The bleed stops"


def _outlook(reserve: AnyReserve) -> str:
    """Says where a bleed is leading or how far an attribute has fallen, if there is anything to say."""
    if isinstance(reserve, PoolReserve):
        return _pool_outlook(reserve)
    if reserve.critical:
        return dotted("**critical loss**", CRITICAL_LOSS.get(reserve.name))
    turns = reserve.turns_to_next_point
    if turns:
        later = reserve.after_turns(turns)
        if later.critical:
            return f"critical loss in {counted(turns, _tick_word(reserve))}"
        return f"score {signed(later.score)} in {counted(turns, _tick_word(reserve))}"
    points_down = reserve.maximum - reserve.score
    if points_down:
        return f"{counted(points_down, 'point')} down"
    return ""


def _pool_outlook(pool: PoolReserve) -> str:
    if not pool.bleed or not pool.points:
        return ""
    turns = ceil(pool.points / pool.bleed)
    return f"empty in {counted(turns, _tick_word(pool))}"


def _movement(before: AnyReserve, after: AnyReserve) -> str:
    """Says how many points were lost or came back, such as "3 lost, 10 → 7"."""
    points_fell_by = before.points - after.points
    lost = after.lost - before.lost
    if isinstance(after, PoolReserve):
        lost = points_fell_by
    if not lost:
        return ""
    text = f"{lost:,} lost"
    if lost < 0:
        text = f"{-lost:,} back"
    if lost == points_fell_by:  # or else the reserve refilled, and could read "10 → 10"
        text += f", {before.points:,} → {after.points:,}"
    return text


def _hurt_reserves(view: CharacterView) -> list[AnyReserve]:
    """Returns the character's hurt reserves, the bleeding ones first."""
    return sorted(view.condition.hurt_reserves(view.sheet), key=lambda reserve: not reserve.bleed)


def _is_bleeding(view: CharacterView) -> bool:
    return any(reserve.bleed for reserve in _hurt_reserves(view))


def _member_blocks(members: list[CharacterView]) -> list[str]:
    """Returns a block for each member, those who bleed first. A large party has no bars, to fit more."""
    members = sorted(members, key=lambda member: not _is_bleeding(member))
    with_bars = ["\n".join([_member_heading(member), *hurt_lines(member)]) for member in members]
    if length("\n".join(with_bars)) < DESCRIPTION - 500:
        return with_bars
    without_bars = []
    for member in members:
        hurts = "; ".join(line(reserve) for reserve in _hurt_reserves(member))
        without_bars.append(f"{_member_heading(member)} {hurts}")
    return without_bars


def _member_heading(member: CharacterView) -> str:
    parts = [name(member.who)]
    if member.who.npc:
        parts.append("NPC")
    return dotted(*parts, marks(member.condition))
