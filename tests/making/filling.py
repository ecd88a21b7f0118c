"""Fills in forms as a client does: what nobody touches is sent as the form opened with it."""

import discord


def fields_of(shown):
    """Returns each field of the form, by its label."""
    assert shown.result.modal, f"No form opened: {shown}"
    return {outer["label"]: outer["component"] for outer in shown.result.modal["components"]}


def as_opened(shown):
    """Returns the text or the chosen option's label that each field starts with, by the field's label."""
    found = {}
    for label, field in fields_of(shown).items():
        chosen = [option["label"] for option in field.get("options", ()) if option.get("default")]
        found[label] = field.get("value") or "".join(chosen)
    return found


async def fill(person, shown, *, dice=(), **given):
    """Submits the form. A keyword is a word of a field's label. For a select, give the start of an option."""
    fields = fields_of(shown)
    wanted = as_opened(shown)
    for word, text in given.items():
        wanted[next(label for label in fields if word.lower() in label.lower())] = text
    values = {}
    for label, text in wanted.items():
        field = fields[label]
        if text:
            values[field["custom_id"]] = _as_sent(field, text)
    return await person.fills(shown, dice=dice, **values)


def _as_sent(field, text):
    if "options" not in field:
        return text
    values = {option["label"]: option["value"] for option in field["options"]}
    value = values.get(text) or next(values[label] for label in values if label.startswith(text))
    if field["type"] == discord.ComponentType.select.value:
        return [value]
    return value


async def through(person, card, button, **given):
    """Taps a button, and submits the form that it opens."""
    return await fill(person, await person.taps(card, button), **given)


async def begin(person, game=None, button="Make a character"):
    """Returns the walk's card, from the panel of someone who has nobody to play."""
    walk = await person.taps(await person.does("/play"), button)
    if game:
        return await person.taps(walk, game)
    return walk


async def lines_of(person, character):
    shown = await person.does(f"/sheet show character:{character}")
    return shown.text.split("```")[1].strip().split("\n")
