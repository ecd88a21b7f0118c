"""/help: finding a page, and the ways on from it. Also the welcome."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.house import HouseRules
from bot.rules.sheets import System
from bot.text.names import named, pick, starting_with
from bot.ui import house
from bot.ui.card import SUCCESS, Card, Option
from bot.ui.controls import Control
from bot.ui.help_pages import PAGES

_RULINGS = "rulings"
_TITLES = {topic: page.title for topic, page in PAGES.items()} | {_RULINGS: "House rules"}
_OTHER_NAMES = {name: topic for topic, page in PAGES.items() for name in page.other_names}
_OTHER_NAMES |= {"rules": _RULINGS, "house rules": _RULINGS}
# The start of one of these means it, whichever newer topics begin the same way.
_FIRST = ("start", "flux", "degree", "effort", "dice", "sheets", "gm", "privacy", _RULINGS, *house.MEANINGS)
_SYSTEMS: dict[str, System] = {"flux": "flux", "degree": "degree", "effort": "effort"}

TOPICS = (*_TITLES, *house.MEANINGS)
WELCOME = Card(
    "Threefold is at your table",
    ["Dice and character sheets for Flux, Degree and Effort.", "", PAGES["start"].text],
    SUCCESS,
)


class OpenTopic(Control, word="help"):
    """A button names its topic. The select leaves it to its options."""

    topic: str = ""


class HostDetails(NamedTuple):
    """From the host's settings."""

    privacy_url: str | None = None
    contact: str | None = None

    def lines(self) -> list[str]:
        given = {
            "Privacy policy": self.privacy_url,
            "To have your data erased, or reach the host": self.contact,
        }
        return [f"{label}: {value}" for label, value in given.items() if value]


def help_card(
    typed: str | None, campaign: str | None, rules: HouseRules, host: HostDetails | None = None
) -> Card:
    topic = _topic(typed or "start")
    if topic in PAGES:
        card = _page(topic, campaign, rules, host)
    else:
        card = (
            house.rules_card(campaign, rules)
            if topic == _RULINGS
            else house.rule_card(campaign, rules, topic)
        )
    pages = [Option(title, name) for name, title in _TITLES.items()]
    return replace(card, rows=[OpenTopic().select("Browse the topics", pages)], private=True)


def offered(typed: str) -> list[str]:
    """For autocomplete. Other names for a topic are offered once something is typed."""
    return [*TOPICS, *(_OTHER_NAMES if typed.strip() else ())]


def _topic(typed: str) -> str:
    names = {topic: topic for topic in TOPICS} | _OTHER_NAMES
    for found in (named(typed, names), starting_with(typed, _FIRST), starting_with(typed, names)):
        if len(topics := {names[name] for name in found}) == 1:
            return topics.pop()
    return names[pick(typed, names, "topic", "/help by itself lets you browse them.")]


def _page(topic: str, campaign: str | None, rules: HouseRules, host: HostDetails | None) -> Card:
    page = PAGES[topic]
    here = ["", "**House rules here**", *house.lines(rules, _SYSTEMS[topic])] if topic in _SYSTEMS else []
    if host and host.lines() and topic in ("start", "privacy"):
        here = ["", *host.lines()]
    buttons = [OpenTopic(other).button(_TITLES[other]) for other in page.see_also]
    return Card(page.title, [page.text, *here], footer=campaign or "", buttons=buttons)
