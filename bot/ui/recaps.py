"""The card of a recap: a few lines that tell the session, and a chart of each character's health."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from bot.records.recaps import (
    CharacterStory,
    CounterStory,
    Failure,
    FightStory,
    HealthStory,
    NotableRoll,
    Recap,
    SheetStory,
)
from bot.rules.reserves import SIZE, Reserve
from bot.text.names import listed
from bot.text.numbers import counted, percent, signed
from bot.ui import rolls
from bot.ui.card import SUCCESS, Card, File
from bot.ui.controls import Control
from bot.ui.games import WORDING
from bot.ui.pictures import health_chart
from bot.ui.text import bold, clip, dotted, escape, name

_MOST_PIECES = 6  # of one kind, on one line
_MOST_FIGHTS = 8
_MOST_IN_THE_CHART = 8
_DEPTH_OF_WORST_LOSS = 0.75  # of a strip of the chart
_LONGEST_VALUE = 16  # letters, of a sheet's entry that is shown and not only named
_LONGEST_ALT = 1_024  # that Discord takes
# An entry's value: a number or a formula, any number added to that, and any clauses.
_VALUE = re.compile(
    r"(?P<amount>(?P<formula>.+?)(?P<added> [-+] [0-9]{1,12})?)(?P<ending> (?:with|each|recovers|costs) .*)?"
)
_NUMBER_AFTER_NAME = re.compile(" [0-9]+$")


class PostRecap(Control, word="recap"):
    """Posts the recap of the session before that entry, or for 0 of the latest."""

    campaign_id: int
    before: int = 0


async def recap_card(recap: Recap) -> Card:
    """Returns the public card of a session."""
    party = [line for story in recap.characters for line in _character_lines(story)]
    lines = [
        *_opening_lines(recap),
        *_section("Fights", _fight_lines(recap.fights)),
        *_section("Least likely", _notable_lines(recap)),
        *_section("The party", party + _closing_lines(recap)),
    ]
    buttons = []
    if recap.has_earlier:
        buttons.append(PostRecap(recap.campaign_id, recap.first_number).button("Session before"))
    return Card(
        dotted(escape(recap.campaign), "a recap"),
        lines,
        SUCCESS,
        "From what was done in public",
        content=f"Recap of {escape(recap.campaign)}: {_counts(recap)}",
        buttons=buttons,
        files=await _chart_files(recap),
    )


def _section(title: str, lines: list[str]) -> list[str]:
    if not lines:
        return []
    return [f"-# {title.upper()}", *lines]


def _counts(recap: Recap) -> str:
    counts = [counted(recap.roll_count, "roll")]
    if recap.fights:
        counts.append(counted(len(recap.fights), "fight"))
    if recap.rest_steps:
        counts.append(counted(len(recap.rest_steps), "rest"))
    return listed(counts)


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
    kinds = Counter(_NUMBER_AFTER_NAME.sub("", foe) for foe in fight.foes.values())
    foes = []
    for foe in fight.foes.values():
        kind = _NUMBER_AFTER_NAME.sub("", foe)
        foes.append(bold(foe if kinds[kind] == 1 else f"{kind} × {kinds[kind]}"))
    what = listed(dict.fromkeys(foes), most=4) or "A fight"
    length = f"unfinished, in round {fight.last_round:,}"
    if fight.has_ended and fight.began_earlier:
        length = f"carried on, and ended in round {fight.last_round:,}"
    elif fight.has_ended:
        length = counted(fight.last_round, "round")
    return dotted(f"⚔️ {what}", length, fight.foes_down and f"{fight.foes_down} down")


def _notable_lines(recap: Recap) -> list[str]:
    lines = []
    if recap.least_likely_success:
        lines.append(f"🍀 Success: {_notable(recap.least_likely_success)}")
    if recap.least_likely_failure:
        lines.append(f"💥 Failure: {_notable(recap.least_likely_failure)}")
    return lines


def _notable(roll: NotableRoll) -> str:
    logged = roll.logged
    assert logged.roll
    text = f"{name(logged.who, logged.actor_name)}'s {rolls.subject(logged.roll)} ({percent(roll.chance)})"
    if logged.note:
        return f"{text}\n> {escape(f'“{logged.note}”')}"
    return text


def _character_lines(story: CharacterStory) -> list[str]:
    """Returns a character's name and health, and under that what else changed and what it failed."""
    heading = [name(story.who)]
    if story.is_new:
        heading.append("new")
    if story.is_away:
        heading.append("away")
    if story.health:
        heading.append(escape(_health_text(story.health)))
    details = [
        _some_of([*_reserve_texts(story), *_counter_texts(story.counters)]),
        _some_of([_sheet_text(change) for change in story.sheet]),
    ]
    if story.failures:
        details.append(f"Failed: {_some_of(_failure_texts(story.failures))}")
    return [dotted(*heading), *(f"> {line}" for line in details if line)]


def _health_text(health: HealthStory) -> str:
    """Says in plain words what the chart shows of one character."""
    if any(moment.is_bleeding for moment in health.moments):
        return f"{_health_label(health)}, bled"
    return _health_label(health)


def _health_label(health: HealthStory) -> str:
    """Returns such as "HP 40 → 9 → 22": at the start, at its worst if that is neither end, and at the end."""
    values = [moment.value for moment in health.moments]
    what = "Points lost"
    worst = max(values)
    if health.pool:
        what = health.pool.name
        worst = min(values)
    shown = [values[0], values[-1]]
    if worst not in shown:
        shown.insert(1, worst)
    return f"{what} {' → '.join(f'{value:,}' for value in shown)}"


def _reserve_texts(story: CharacterStory) -> list[str]:
    """Says what became of each pool and reserve that ended otherwise than it began, its health apart."""
    texts = []
    for first, last in story.reserves:
        if isinstance(first, Reserve) and isinstance(last, Reserve):
            if last.lost > first.lost:
                texts.append(f"{escape(last.name)} {last.lost - first.lost:,} lost")
            elif last.lost < first.lost:
                texts.append(f"{escape(last.name)} {first.lost - last.lost:,} back")
        elif first.points != last.points and not (story.health and last == story.health.pool):
            texts.append(f"{escape(last.name)} {first.points:,} → {last.points:,}")
    return texts


def _counter_texts(counters: Mapping[str, CounterStory]) -> list[str]:
    """Returns such as "XP 5 (+15, −10)" for each counter."""
    texts = []
    for counter, (gained, spent, left) in counters.items():
        moves = ", ".join(signed(amount) for amount in (gained, -spent) if amount)
        texts.append(f"{escape(counter)} {left:,} ({moves})")
    return texts


def _sheet_text(change: SheetStory) -> str:
    """Says what became of one entry of a sheet, with its values if they are short."""
    entry = escape(change.name)
    if change.before is None:
        return f"{entry} added"
    if change.after is None:
        return f"{entry} removed"
    before = _VALUE.fullmatch(change.before)
    after = _VALUE.fullmatch(change.after)
    if not (before and after) or change.kind == "note" or before["ending"] != after["ending"]:
        return f"{entry} changed"
    if max(len(before["amount"]), len(after["amount"])) <= _LONGEST_VALUE:
        return escape(f"{change.name} {before['amount']} → {after['amount']}".replace(" -", " −"))
    if before["formula"] == after["formula"]:
        return f"{entry} {signed(_added_number(after) - _added_number(before))}"
    return f"{entry} changed"


def _added_number(value: re.Match[str]) -> int:
    return int((value["added"] or "0").replace(" ", ""))


def _failure_texts(failures: Sequence[Failure]) -> list[str]:
    """Returns each stat with how often it failed, the most often first."""
    counts = Counter(_what_failed(failure) for failure in failures)
    return [stat if count == 1 else f"{stat} × {count}" for stat, count in counts.most_common()]


def _what_failed(failure: Failure) -> str:
    if failure.is_injury_check:
        return "Injury check"
    return WORDING[failure.roll.type].stats_rolled(failure.roll.plan)


def _some_of(texts: Sequence[str]) -> str:
    if len(texts) > _MOST_PIECES:
        return dotted(*texts[:_MOST_PIECES], f"{len(texts) - _MOST_PIECES:,} more")
    return dotted(*texts)


def _closing_lines(recap: Recap) -> list[str]:
    """Returns the campaign's own counters, and who still bleeds."""
    lines = []
    if recap.shared_counters:
        lines.append(f"Shared: {_some_of(_counter_texts(recap.shared_counters))}")
    bleeds = []
    for story in recap.characters:
        for reserve in story.bleeds:
            bleeds.append(f"{name(story.who)}'s {escape(reserve.name)} ({reserve.bleed:,} a turn)")
    if bleeds:
        lines.append(f"🩸 Still bleeding: {listed(bleeds)}")
    return lines


async def _chart_files(recap: Recap) -> list[File]:
    """Returns the chart, or nothing if nobody's health changed."""
    if not any(story.health for story in recap.characters):
        return []
    changed_first = sorted(recap.characters, key=lambda story: story.health is None)
    chosen = {story.who.id for story in changed_first[:_MOST_IN_THE_CHART]}
    stories = [story for story in recap.characters if story.who.id in chosen]
    worst_loss = _worst_loss(stories)
    chart = health_chart.HealthChart(
        strips=tuple(_strip(story, worst_loss) for story in stories),
        steps=recap.steps,
        fights=tuple((fight.first_step, fight.last_step) for fight in recap.fights),
        rests=tuple(recap.rest_steps),
    )
    return [File("recap.png", await health_chart.png(chart), _alt_text(recap, stories))]


def _worst_loss(stories: Sequence[CharacterStory]) -> int:
    """Returns the most reserve points that anyone had lost, which is at least one whole reserve."""
    losses = [SIZE]
    for story in stories:
        if story.health and not story.health.pool:
            losses += [moment.value for moment in story.health.moments]
    return max(losses)


def _strip(story: CharacterStory, worst_loss: int) -> health_chart.Strip:
    """Returns a character's part of the chart. Degree's reserves share one scale, set by the worst loss."""
    health = story.health
    if health is None:
        return health_chart.Strip(story.who.name, "no change", ())
    values = [moment.value for moment in health.moments]
    if health.pool:
        full = max(1, health.pool.maximum, *values)
        heights = [value / full for value in values]
    else:
        # The worst loss stops short of the bottom, where it would look like a critical one.
        heights = [1 - _DEPTH_OF_WORST_LOSS * value / worst_loss for value in values]
    points = []
    for moment, height in zip(health.moments, heights, strict=True):
        points.append(health_chart.Point(moment.step, height, moment.is_bleeding))
    return health_chart.Strip(story.who.name, _health_label(health), tuple(points))


def _alt_text(recap: Recap, stories: Sequence[CharacterStory]) -> str:
    """Describes the chart for whoever can't see it."""
    sentences = [f"Chart of each character's health through the session, which had {_counts(recap)}."]
    for story in stories:
        text = _health_text(story.health) if story.health else "no change"
        sentences.append(f"{story.who.name}: {text.replace(' → ', ' to ')}.")
    return clip(" ".join(sentences), _LONGEST_ALT)
