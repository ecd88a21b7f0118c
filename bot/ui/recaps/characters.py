"""What a recap says of each character."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.records.recaps import CharacterStory, CounterStory, Failure, HealthStory, SheetStory
from bot.rules.reserves import Reserve
from bot.text.names import listed, without_number
from bot.text.numbers import counted, signed
from bot.ui.games import WORDING
from bot.ui.text import dotted, escape, name

UNDER = "└ "  # starts a line that belongs to the one above
_MOST_PIECES = 6  # of one kind, on one line
_LONGEST_AMOUNT = 16  # letters, of a sheet's entry that is shown and not only named


def party_lines(stories: Sequence[CharacterStory]) -> list[str]:
    """Returns each character's lines, and then the names of those of whom there is nothing to tell."""
    lines = []
    others = []
    for story in stories:
        heading = _heading(story)
        details = _detail_lines(story)
        if details or heading != name(story.who):
            lines += [heading, *details]
        else:
            others.append(heading)
    if others:
        label = "Also there" if lines else "There"
        lines.append(f"{label}: {listed(others)}")
    return lines


def health_text(health: HealthStory) -> str:
    """Says in plain words what the chart shows of one character."""
    if any(moment.is_bleeding for moment in health.moments):
        return f"{health_figures(health)}, bled"
    return health_figures(health)


def health_figures(health: HealthStory) -> str:
    """Returns such as "HP 40 → 9 → 22", whose middle is its worst. Reserves are told by their change."""
    values = [moment.value for moment in health.moments]
    first = values[0]
    last = values[-1]
    if health.pool is None:
        text = f"Reserves {signed(first - last)}"
        if first == last:
            text = "Reserves ±0"
        if max(values) not in (first, last):
            text += f", at worst {signed(first - max(values))}"
        return text
    shown = [first, last]
    if min(values) not in shown:
        shown.insert(1, min(values))
    figures = " → ".join(f"{value:,}" for value in shown)
    return f"{health.pool.name} {figures}"


def counted_by_name(names: Sequence[str]) -> list[str]:
    """Returns the names with each numbered group as one, such as "Wolf × 3"."""
    sizes = Counter(map(without_number, names))
    texts = []
    for one in names:
        group = without_number(one)
        texts.append(one if sizes[group] == 1 else f"{group} × {sizes[group]}")
    return list(dict.fromkeys(texts))


def counter_texts(counters: Mapping[str, CounterStory]) -> list[str]:
    """Returns such as "XP 5 (+15, −10)" for each counter."""
    texts = []
    for counter, (gained, spent, left) in counters.items():
        moves = ", ".join(signed(amount) for amount in (gained, -spent) if amount)
        texts.append(f"{escape(counter)} {left:,} ({moves})")
    return texts


def some_of(texts: Sequence[str]) -> str:
    if len(texts) > _MOST_PIECES:
        return dotted(*texts[:_MOST_PIECES], f"{len(texts) - _MOST_PIECES:,} more")
    return dotted(*texts)


def _heading(story: CharacterStory) -> str:
    parts = [name(story.who)]
    if story.is_new:
        parts.append("new")
    if story.is_away:
        parts.append("away")
    if story.health:
        parts.append(escape(health_text(story.health)))
    return dotted(*parts)


def _detail_lines(story: CharacterStory) -> list[str]:
    """Returns how a character's rolls went, then what changed other than its health."""
    lines = [_rolls_text(story)]
    if story.failures:
        lines.append(f"Failed: {some_of(_failure_texts(story.failures))}")
    lines.append(some_of([*_reserve_texts(story), *counter_texts(story.counters)]))
    lines.append(some_of([_sheet_text(change) for change in story.sheet]))
    return [UNDER + line for line in lines if line]


def _rolls_text(story: CharacterStory) -> str:
    parts = []
    if story.successes:
        parts.append(f"Made {story.successes:,} of {counted(story.successes + len(story.failures), 'roll')}")
    if story.felled:
        parts.append(f"Felled {escape(listed(counted_by_name(story.felled), most=3))}")
    return dotted(*parts)


def _failure_texts(failures: Sequence[Failure]) -> list[str]:
    """Returns each stat with how often it failed, the most often first."""
    counts = Counter(_what_failed(failure) for failure in failures)
    return [stat if count == 1 else f"{stat} × {count}" for stat, count in counts.most_common()]


def _what_failed(failure: Failure) -> str:
    if failure.is_injury_check:
        return "Injury check"
    return WORDING[failure.roll.type].stats_rolled(failure.roll.plan)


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


def _sheet_text(change: SheetStory) -> str:
    """Says what became of one entry of a sheet, with its amounts if they are short."""
    entry = escape(change.name)
    amount_of = f"Max {entry}" if change.is_pool else entry
    if change.raised_by:
        return f"{amount_of} {signed(change.raised_by)}"
    if change.amounts and max(map(len, change.amounts)) <= _LONGEST_AMOUNT:
        before, after = (escape(amount.replace("-", "−")) for amount in change.amounts)
        return f"{amount_of} {before} → {after}"
    return f"{entry} {change.how}"
