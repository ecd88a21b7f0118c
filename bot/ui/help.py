"""/help: finding a page, and the ways on from it. Also the welcome."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.house import HouseRules
from bot.text.names import listed, named, pick, starting_with
from bot.ui import house
from bot.ui.card import SUCCESS, Card, Option, Row
from bot.ui.controls import Control
from bot.ui.founding import START_CAMPAIGN
from bot.ui.games import WORDING
from bot.ui.help_pages import PAGES
from bot.ui.making.controls import MAKE_CHARACTER

_RULINGS = "rulings"  # the topic of the card of all house rules
_TITLES = {topic: page.title for topic, page in PAGES.items()} | {_RULINGS: "House rules"}
_RULES_BY_TOPIC = {str(system): wording.house_rules for system, wording in WORDING.items()}
_TOPICS_WITH_HOST_DETAILS = ("start", "privacy")
# The start of one of these means it, even if other topics begin the same way.
_PREFERRED_TOPICS = ("start", *WORDING, "dice", "sheets", "gm", "privacy", _RULINGS, *house.MEANINGS)
_GAME_TITLES = [wording.title for wording in WORDING.values()]
_WAYS_IN = [START_CAMPAIGN, MAKE_CHARACTER]

TOPICS = (*_TITLES, *house.MEANINGS)
WELCOME = Card(
    "Threefold is at your table",
    [f"Dice and character sheets for {listed(_GAME_TITLES)}.", "", PAGES["start"].text],
    SUCCESS,
    buttons=_WAYS_IN,
)


class OpenTopic(Control, word="help"):
    """Opens a page of /help. A button names its topic, and the select leaves that to its options."""

    topic: str = ""


class HostDetails(NamedTuple):
    """Holds what the host's settings tell users: where the privacy policy is, and whom to contact."""

    privacy_url: str | None = None
    contact: str | None = None

    def lines(self) -> list[str]:
        """Returns a line for each detail that the host has set."""
        lines = []
        if self.privacy_url:
            lines.append(f"Privacy policy: {self.privacy_url}")
        if self.contact:
            lines.append(f"To have your data erased, or reach the host: {self.contact}")
        return lines


def help_card(
    typed: str | None, campaign: str | None, rules: HouseRules, host: HostDetails | None = None
) -> Card:
    """Returns the card of the topic that was typed, or else the first page, with a select of all pages."""
    topic = _find_topic(typed or "start")
    if topic in PAGES:
        card = _page_card(topic, campaign, rules, host)
    elif topic == _RULINGS:
        card = house.rules_card(campaign, rules)
    else:
        card = house.rule_card(campaign, rules, topic)
    options = [Option(title, name) for name, title in _TITLES.items()]
    rows: list[Row] = [OpenTopic().select("Browse the topics", options)]
    if topic == "start" and campaign:  # outside a server, nothing can be made
        rows.insert(0, _WAYS_IN)
    return replace(card, rows=rows, private=True)


def suggested_topics(typed: str) -> list[str]:
    """Returns the topics for autocomplete. Their other names are offered once something is typed."""
    if typed.strip():
        return list(_topics_by_name())
    return list(TOPICS)


def _topics_by_name() -> dict[str, str]:
    """Returns the topic that each name stands for: the topics' own names, and then their other ones."""
    topics = {topic: topic for topic in TOPICS}
    for topic, page in PAGES.items():
        for other_name in page.other_names:
            topics[other_name] = topic
    return topics | {"rules": _RULINGS, "house rules": _RULINGS}


def _find_topic(typed: str) -> str:
    """Returns the one topic that the text names or begins, and refuses if there are none or several."""
    topics = _topics_by_name()
    searches = (named(typed, topics), starting_with(typed, _PREFERRED_TOPICS), starting_with(typed, topics))
    for names in searches:
        found = {topics[name] for name in names}
        if len(found) == 1:
            return found.pop()
    return topics[pick(typed, topics, "topic", "/help by itself lets you browse them.")]


def _page_card(topic: str, campaign: str | None, rules: HouseRules, host: HostDetails | None) -> Card:
    page = PAGES[topic]
    lines = [page.text]
    game_rules = _RULES_BY_TOPIC.get(topic)
    if game_rules:
        lines += ["", "**House rules here**", *house.rule_lines(rules, game_rules)]
    if topic in _TOPICS_WITH_HOST_DETAILS and host and host.lines():
        lines += ["", *host.lines()]
    buttons = [OpenTopic(other).button(_TITLES[other]) for other in page.see_also]
    return Card(page.title, lines, footer=campaign or "", buttons=buttons)
