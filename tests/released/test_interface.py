"""What was written against a release, in Python or as a slash command, still works."""

import inspect
import json
from importlib import import_module

import pytest

from tests.released import interface
from tests.released.keep import HERE


def pinned(name):
    return [json.loads(path.read_bytes()) for path in sorted(HERE.glob(f"[0-9]*/{name}"))]


def breaks_in_call(old, function):
    """Why a call that suited the old parameters would now fail or mean something else."""
    new = interface.parameters(function)
    by_position = [p.rstrip("=") for p in old if not p.startswith("*")]
    if [p.rstrip("=") for p in new[: len(by_position)]] != by_position:
        yield f"took {old}, and takes {new}"
    was, now = ({p.strip("*=") or p: p.endswith("=") for p in each} for each in (old, new))
    yield from (f"lost {name}" for name in was if name not in now)
    for name, optional in now.items():
        if not (optional or name.startswith("*")) and was.get(name, True):
            yield f"now requires {name}"


def breaks_in(holder, members, place):
    for name, shape in members.items():
        if name != "()" and not hasattr(holder, name):
            yield f"{place}.{name} is gone"
            continue
        value = holder if name == "()" else getattr(holder, name)
        if isinstance(shape, dict):
            assert inspect.isclass(value), f"{place}.{name}"
            yield from breaks_in(value, shape, f"{place}.{name}")
        elif shape is not None:
            yield from (f"{place}.{name} {why}" for why in breaks_in_call(shape, value))


def breaks_in_commands(old, new):
    for command, options in old.items():
        now = new.get(command)
        if now is None:
            yield f"/{command} is gone"
            continue
        yield from (f"/{command} lost {name}" for name in options if name not in now)
        for name, option in now.items():
            was = options.get(name, option | {"required": False})
            if (
                option["type"] != was["type"]
                or option["required"] > was["required"]
                or option["autocomplete"] < was["autocomplete"]
                or (option["choices"] and not set() < set(was["choices"]) <= set(option["choices"]))
            ):
                yield f"/{command} takes less in {name}"


def test_every_supported_python_name_resolves_and_takes_its_old_parameters():
    releases = pinned("names.json")
    modules = [module for release in releases for module in release.items()]
    assert releases
    assert [why for name, members in modules for why in breaks_in(import_module(name), members, name)] == []


async def test_every_command_option_and_choice_is_still_there(table):
    releases, now = pinned("commands.json"), interface.commands(table.bot)
    assert releases
    assert [why for old in releases for why in breaks_in_commands(old, now)] == []


@pytest.mark.parametrize(
    "changed", [lambda b, a=1: 0, lambda a: 0, lambda a, b: 0, lambda a, b=1, *, c: 0, lambda a, *, b=1: 0]
)
def test_a_changed_signature_is_noticed(changed):
    assert not list(breaks_in_call(["a", "b="], lambda a, b=1, c=2: 0))
    assert list(breaks_in_call(["a", "b="], changed))


@pytest.mark.parametrize("change", [{"type": 4}, {"required": True}, {"choices": ["a"]}])
def test_a_narrowed_option_is_noticed(change):
    option = {"type": 3, "required": False, "choices": ["a", "b"], "autocomplete": False}
    assert list(breaks_in_commands({"roll": {"dice": option}}, {"roll": {"dice": option | change}}))
