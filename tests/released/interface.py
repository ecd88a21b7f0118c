"""What a release offers to code and to Discord, as plain data that a later version is held to."""

import ast
import inspect
import pkgutil
from functools import cached_property
from importlib import import_module
from typing import get_args

from bot.records.drafts import Draft
from bot.records.log import Kind
from bot.ui import controls


def commands(running):
    """Each command's options, in order."""
    found = {}
    for top in running.tree.get_commands():
        node = top.to_dict(running.tree)
        subcommands = [option for option in node.get("options", []) if option["type"] == 1]
        for leaf in subcommands or [node]:
            name = f"{node['name']} {leaf['name']}" if subcommands else node["name"]
            found[name] = {option["name"]: _option(option) for option in leaf.get("options", [])}
    return found


def kinds():
    """The kinds of log entry and of draft, and the first words of the ids of buttons and forms."""
    import_module("bot.client")  # its cogs import every kind of control
    drafts = []
    for draft in get_args(get_args(Draft)[0]):
        drafts += get_args(draft.model_fields["kind"].annotation)
    return {"entries": sorted(get_args(Kind)), "drafts": sorted(drafts), "buttons": sorted(controls.KINDS)}


def supported(names=("bot.client", "bot.errors", "bot.rules")):
    """The modules of the supported API. A package's `__all__` may name more of them."""
    for module in map(import_module, names):
        inner = {info.name for info in pkgutil.iter_modules(getattr(module, "__path__", []))}
        if inner.issuperset(module.__all__):
            yield from supported([f"{module.__name__}.{name}" for name in module.__all__])
        else:
            yield module


def names():
    """The supported names. A function maps to its parameters, and a class to its members."""
    return {m.__name__: {name: _shape(getattr(m, name)) for name in m.__all__} for m in supported()}


def parameters(function):
    """As `name`, `name=` with a default, `*name` if keyword-only, and `*` or `**` for the rest."""
    marks = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [
        marks.get(p.kind) or "*" * (p.kind is p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty)
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_")
    ]


def _option(option):
    return {
        "type": option["type"],
        "required": option.get("required", False),
        "choices": [choice["value"] for choice in option.get("choices", [])],
        "autocomplete": option.get("autocomplete", False),
    }


def _shape(value):
    if inspect.isfunction(inspect.unwrap(value) if callable(value) else value):
        return parameters(value)
    if not (inspect.isclass(value) and value.__module__.startswith("bot.")):
        return None
    members = {}
    own_code = ast.parse(inspect.getsource(value)).body[0].body
    for name in (node.name for node in own_code if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)):
        member = inspect.getattr_static(value, name)
        if name.startswith("_"):
            continue
        is_method = isinstance(member, staticmethod | classmethod) or inspect.isfunction(member)
        assert is_method or isinstance(member, property | cached_property)
        members[name] = parameters(getattr(value, name)) if is_method else None
    if "__init__" in vars(value) or hasattr(value, "model_fields") or hasattr(value, "_fields"):
        members["()"] = parameters(value)
    return members
