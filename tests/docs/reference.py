"""The command reference, from the command tree. `make reference` writes it."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness.table import open_table

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
_TYPES = {
    "string": "text",
    "integer": "number",
    "boolean": "true or false",
    "user": "person",
    "role": "role",
    "attachment": "file",
}
_HEAD = """\
# Command reference

Options in **bold** are required. [The GM's guide](gm.md) says who may do what.
"""


def page(commands):
    sections, group = [_HEAD], None
    for name, command in commands.items():
        if group != (group := command.parent.name.title() if command.parent else "At the table"):
            sections.append(f"## {group}\n")
        sections.append(f"### /{name}\n\n{command.description}.\n")
        if command.parameters:
            sections.append(
                "| Option | Takes | Meaning |\n|---|---|---|\n" + "".join(map(_row, command.parameters))
            )
    return "\n".join(sections)


def _row(option):
    name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
    takes = ", ".join(f"`{choice.value}`" for choice in option.choices) or _TYPES[option.type.name]
    return f"| {name} | {takes} | {option.description} |\n"


async def _write():
    with TemporaryDirectory() as folder:
        async with open_table(f"sqlite+aiosqlite:///{folder}/reference.db") as table:
            PAGE.write_text(page(table.commands()), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(_write())
