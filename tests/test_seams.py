"""Every table of games or of buttons is complete, so that nothing new is silently left out."""

import inspect
from dataclasses import MISSING, fields
from typing import get_args

import pytest
from pydantic import ValidationError

from bot.cogs.runtime.handlers import handlers_of
from bot.parsing.forms import FORMS
from bot.parsing.games import READERS
from bot.play.games import GAMES
from bot.records.games import SystemAsk, SystemOptions, SystemRoll
from bot.rules.condition import WHOLE, Condition
from bot.rules.fights.health import FIGHT_RULES, FightRules
from bot.rules.house import HouseRules
from bot.rules.sheets import BLANK, EXAMPLES, System
from bot.ui import controls
from bot.ui.conditions import WORDS
from bot.ui.games import WORDING
from bot.ui.games.wording import Wording
from bot.ui.help import TOPICS
from bot.ui.house import MEANINGS
from bot.ui.log import TurnPage

SYSTEMS = set(get_args(System))


def test_every_table_has_every_game():
    rolls = {roll.model_fields["type"].default for roll in get_args(SystemRoll)}
    asks = {ask.model_fields["system"].default for ask in get_args(SystemAsk)}
    for games in (
        GAMES,
        FIGHT_RULES,
        WORDING,
        BLANK,
        EXAMPLES,
        READERS,
        FORMS,
        rolls,
        asks,
        SYSTEMS.intersection(TOPICS),
    ):
        assert set(games) == SYSTEMS


def test_the_options_of_every_command_can_be_stored():
    commands = [options for game in GAMES.values() for options in game.commands]
    assert set(commands) == set(get_args(SystemOptions))


@pytest.mark.parametrize(("protocol", "modules"), [(FightRules, FIGHT_RULES)])
def test_every_game_has_every_function(protocol, modules):
    wanted = {name for name, value in vars(protocol).items() if inspect.isfunction(value) and name[0] != "_"}
    assert wanted
    for module in modules.values():
        assert wanted <= set(vars(module)), module


def test_every_game_words_all_that_the_cards_ask_of_it():
    required = [field.name for field in fields(Wording) if field.default_factory is MISSING]
    assert required
    for wording in WORDING.values():
        assert all(getattr(wording, name) for name in required), wording.system


def test_every_house_rule_has_words():
    assert set(MEANINGS) == set(HouseRules.model_fields)


async def test_every_game_has_its_commands(table):
    assert {command.name for command in table.bot.tree.get_commands()} >= SYSTEMS


async def test_every_control_has_a_handler(table):
    assert set(handlers_of(table.bot.cogs.values())) == set(controls.KINDS.values())


def test_a_control_reads_its_own_id():
    button = TurnPage(3, 0, 41, 2).button("Older")
    assert controls.custom_id(button.action, button.ids) == "log:3:0:41:2"
    assert controls.read("log:3:0:41:2") == TurnPage(3, 0, 41, 2)


@pytest.mark.parametrize("unknown", ["", "later:1", "undo", "undo:x", "undo:1:2"])
def test_an_unknown_id_is_no_control(unknown):
    assert controls.read(unknown) is None


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError, match="no field tagz"):
        WHOLE.replace(tagz=1)


@pytest.mark.parametrize("wrong", ["3", None, 1.5])
def test_a_value_of_the_wrong_type_is_an_error(wrong):
    assert WHOLE.replace(tags=3).tags == 3
    with pytest.raises(ValidationError, match="tags"):
        WHOLE.replace(tags=wrong)


def test_every_field_of_a_condition_has_words():
    assert set(WORDS) | {"version", "losses", "chain"} == set(Condition.model_fields)
