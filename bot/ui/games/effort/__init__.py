"""How Effort reads on cards."""

from bot.ui.games.effort import help_text, odds, rolls
from bot.ui.games.wording import Wording

WORDING = Wording(
    system="effort",
    verdict=rolls.verdict,
    measure=rolls.measure,
    colour=rolls.colour,
    subject=rolls.subject,
    stats_rolled=rolls.subject,
    task_lines=rolls.task_lines,
    dice_lines=rolls.dice_lines,
    shared_lines=rolls.shared_lines,
    lines_for_a_target=rolls.lines_for_a_target,
    chance_text=rolls.chance_text,
    request_line=rolls.request_line,
    odds_summary=odds.summary,
    help_page=help_text.PAGE,
    house_rules=help_text.HOUSE_RULES,
)
