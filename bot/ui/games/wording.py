"""What the shared cards need of a game. Each game's package fills in one `Wording`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.records.views import Forecast
from bot.rules.sheets import System
from bot.ui.pictures.charts import Chart

# Says what each setting of one house rule means. A rule that is a number has one sentence for all its values.
RuleMeaning = Mapping[str, str] | str


class HelpPage(NamedTuple):
    """Holds one page of /help.

    A command in code is an example, and must be safe for anyone to run in the middle of a game. One that
    could hurt or change something is only named, in bold.
    """

    title: str
    text: str
    see_also: tuple[str, ...] = ()  # the topics that get a button
    other_names: tuple[str, ...] = ()  # that people may type for it


class OddsSummary(NamedTuple):
    """Holds a game's own part of an odds card."""

    chance: float
    lines: list[str]  # go under the lines that say what would be rolled
    chart: Chart
    chance_of: str = "success"  # ends the title: "37.0% chance of success"


@dataclass(frozen=True, kw_only=True)
class Wording:
    """Holds all that cards say of one game. `Any` stands for that game's own record.

    A roll or a plan is given as its view, which holds no number that its reader may not see. What a function
    returns is shown as it is, so it must `escape` any name that a user typed.
    """

    system: System

    verdict: Callable[[Any], str]
    """Returns the title of a roll's card, such as "Success · net +2"."""

    measure: Callable[[Any], str]
    """Returns how well a roll went, such as "net +2", for an attack's title. It is empty if hidden."""

    colour: Callable[[Any], int]
    """Returns the colour of a roll's card, from those in `bot.ui.card`."""

    subject: Callable[[Any], str]
    """Returns a word or two for what a plan rolls, such as "Strength", for the log and the panel."""

    stats_rolled: Callable[[Any], str]
    """Returns the stats that a plan rolls, for a recap's count of failures. `subject` will often do."""

    task_lines: Callable[[Any, str, str | None], list[str]]
    """Returns the lines that say who rolls what, given a plan and the bold names of its roller and target."""

    dice_lines: Callable[[Any], list[str]]
    """Returns the lines that show a roll's dice, and what came of them."""

    shared_lines: Callable[[Sequence[Any], str], list[str]]
    """Returns what holds for all targets of an action, given its actor's roll for each and its bold name."""

    lines_for_a_target: Callable[[Any], list[str]]
    """Returns what `shared_lines` leaves out of the actor's roll against one of several targets."""

    chance_text: Callable[[Any, str], str]
    """Returns the footer's words for a roll's chance, given the roll and a percentage: "Chance 37.0%"."""

    request_line: Callable[[Any], str]
    """Returns what a request asks for. Where the difficulty is hidden, it is given a task and not an ask."""

    odds_summary: Callable[[Forecast[Any]], OddsSummary]
    """Returns the figures and the chart of the game's odds card."""

    help_page: HelpPage
    """The page of /help whose topic is `system`. Its title is the game's name."""

    house_rules: Mapping[str, RuleMeaning] = field(default_factory=dict)
    """The meaning of each of the game's fields in `HouseRules`. A boolean's settings are "on" and "off"."""

    @property
    def title(self) -> str:
        """Returns the game's name as cards show it."""
        return self.help_page.title
