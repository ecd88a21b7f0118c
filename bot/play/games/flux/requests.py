"""A GM's request for a Flux check or contest, and each character's answer."""

from bot.errors import Refusal
from bot.play.core import new_request
from bot.play.core.character import Character
from bot.play.core.new_request import TypedRequest
from bot.play.core.table import Table
from bot.play.games.flux import chains, powers
from bot.play.games.flux.rolls import MAX_NEED
from bot.records.flux import FluxAsk, FluxOptions
from bot.records.views import Tally
from bot.text.numbers import within


def ask(
    table: Table,
    typed_request: TypedRequest,
    *,
    need: int,
    power: str | None,
    against: str | None,
    action: bool,
    force: bool,
) -> Tally:
    """Posts `/flux ask`: for a contest if it has `power` and `against`, and otherwise for a check."""
    request = new_request.resolve(table, typed_request, "flux")
    asked = FluxAsk(need=within(need, 0, MAX_NEED, "need"), action=action, force=force)
    if power is not None and against is not None:
        asked = asked.replace(
            power=powers.resolve_for_request(request.characters, power),
            against=powers.read_constant(against, "against"),
        )
    elif power is not None or against is not None:
        raise Refusal("A contest needs both power and against. For a plain check, give only need.")
    return new_request.post(table, request, asked)


def options_of_answer(table: Table, asked: FluxAsk, character: Character) -> FluxOptions:
    """Returns the roll with which a character answers. In combat it is free, unless asked as an action."""
    is_free = chains.is_in_combat(table, character) and not asked.action
    check = FluxOptions(command="flux check", need=asked.need, force=asked.force, free=is_free)
    if asked.power is None:
        return check
    return check.replace(command="flux contest", power=asked.power, against=str(asked.against))
