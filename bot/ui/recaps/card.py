"""The card of a recap, and its lines on the session as a whole."""

from collections.abc import Sequence

from bot.records.recaps import FightStory, NotableRoll, Recap
from bot.text.names import listed
from bot.text.numbers import counted, percent
from bot.ui import rolls
from bot.ui.card import SUCCESS, Card
from bot.ui.controls import Control
from bot.ui.recaps import characters, chart
from bot.ui.text import bold, dotted, escape, name

_MOST_FIGHTS = 8


class PostRecap(Control, word="recap"):
    """Posts the recap of the session before that entry, or for 0 of the latest."""

    campaign_id: int
    before: int = 0


async def recap_card(recap: Recap) -> Card:
    """Returns the public card of a session. The party comes last, since a large one is cut short."""
    lines = [
        *_opening_lines(recap),
        *_fight_lines(recap.fights),
        *_notable_lines(recap),
        *_campaign_lines(recap),
    ]
    if recap.characters:
        lines += ["### The party", *characters.party_lines(recap.characters)]
    buttons = []
    if recap.has_earlier:
        buttons.append(PostRecap(recap.campaign_id, recap.first_number).button("Session before"))
    return Card(
        dotted(escape(recap.campaign), "a recap"),
        lines,
        SUCCESS,
        dotted("From what was done in public", chart.left_out_text(recap)),
        content=f"Recap of {escape(recap.campaign)}: {_counts(recap)}",
        buttons=buttons,
        files=await chart.files(recap),
    )


def _counts(recap: Recap) -> str:
    counts = {"roll": recap.roll_count, "fight": len(recap.fights), "rest": len(recap.rest_steps)}
    return listed(counted(count, noun) for noun, count in counts.items() if count) or "no dice fell"


def _opening_lines(recap: Recap) -> list[str]:
    lines = [dotted(f"<t:{recap.began}:D>", _duration(recap.ended - recap.began))]
    if recap.people:
        lines.append(f"Played by {escape(listed(recap.people))}")
    if recap.is_cut:
        lines.append(f"It went on so long that this tells only its last {recap.steps:,} entries.")
    return lines


def _duration(seconds: int) -> str:
    """Returns such as "3 h 20 min", or nothing for less than a minute."""
    hours, minutes = divmod(max(0, seconds) // 60, 60)
    parts = []
    if hours:
        parts.append(f"{hours:,} h")
    if minutes:
        parts.append(f"{minutes} min")
    return " ".join(parts)


def _fight_lines(fights: Sequence[FightStory]) -> list[str]:
    lines = [_fight_line(fight) for fight in fights[:_MOST_FIGHTS]]
    if len(fights) > _MOST_FIGHTS:
        lines.append(f"And {len(fights) - _MOST_FIGHTS:,} more")
    return lines


def _fight_line(fight: FightStory) -> str:
    """Says who was fought and for how long, as in "Wolf × 3 · 4 rounds · 3 down"."""
    what = listed(map(bold, characters.counted_by_name(fight.foes)), most=4) or "A fight"
    length = f"unfinished, in round {fight.last_round:,}"
    if fight.has_ended and fight.began_earlier:
        length = f"carried on, and ended in round {fight.last_round:,}"
    elif fight.has_ended:
        length = counted(fight.last_round, "round")
    return dotted(f"⚔️ {what}", length, fight.foes_down and f"{fight.foes_down} down")


def _notable_lines(recap: Recap) -> list[str]:
    lines = []
    if recap.least_likely_success:
        lines += ["🍀 Least likely success", _notable_line(recap.least_likely_success)]
    if recap.least_likely_failure:
        lines += ["💥 Least likely failure", _notable_line(recap.least_likely_failure)]
    return lines


def _notable_line(roll: NotableRoll) -> str:
    logged = roll.logged
    assert logged.roll
    parts = [f"{name(logged.who, logged.actor_name)}'s {rolls.subject(logged.roll)}", percent(roll.chance)]
    if logged.note:
        parts.append(escape(f"“{logged.note}”"))
    return characters.UNDER + dotted(*parts)


def _campaign_lines(recap: Recap) -> list[str]:
    """Returns the campaign's own counters, and who still bleeds."""
    lines = []
    if recap.shared_counters:
        lines.append(f"⏳ {characters.some_of(characters.counter_texts(recap.shared_counters))}")
    bleeds = []
    for story in recap.characters:
        for reserve in story.bleeds:
            bleeds.append(f"{name(story.who)}'s {escape(reserve.name)} ({reserve.bleed:,} a turn)")
    if bleeds:
        lines.append(f"🩸 Still bleeding: {listed(bleeds)}")
    return lines
