"""The `with Agility and Picks` that names an Effort ability's usual quality and tool."""

import re
from collections.abc import Iterable

from bot.errors import Refusal
from bot.text.names import by_fold, fold, quoted

Usual = tuple[str | None, str | None]  # a quality and a tool

_SPELT_OUT = re.compile(r"quality (.+?)(?: and tool (.+))?|tool (.+)")


def check_quality_name(name: str) -> None:
    """Keeps `quality X and tool Y` to one reading."""
    if " and tool " in f"{fold(name)} ":
        raise Refusal("A quality's name can't hold “and tool”. Is a comma missing between two entries?")


class Modifiers:
    """A sheet's qualities and tools."""

    def __init__(self, qualities: Iterable[str], tools: Iterable[str]) -> None:
        self._names = {"quality": by_fold(qualities), "tool": by_fold(tools)}

    def read(self, text: str) -> Usual:
        readings = self._readings(fold(text))
        if len(readings) > 1:
            raise Refusal(f"{quoted(text)} can be read two ways. Put quality or tool before each name.")
        if not readings and fold(text) != "nothing":
            raise Refusal(
                f"After “with” come a quality, a tool or one of each from this sheet, and {quoted(text)} "
                "is not that. Add them too, as in quality Agility +2, tool Picks +1."
            )
        return readings.pop() if readings else (None, None)

    def text(self, quality: str | None, tool: str | None) -> str:
        """With its leading space, and keywords only where the names alone would not read back."""
        usual = {kind: name for kind, name in (("quality", quality), ("tool", tool)) if name}
        text = " and ".join(usual.values())
        if text and self._readings(fold(text)) != {(quality, tool)}:
            text = " and ".join(f"{kind} {name}" for kind, name in usual.items())
        return f" with {text}" if text else ""

    def _readings(self, text: str) -> set[Usual]:
        """Every way to read the text, since a name may itself hold an "and"."""
        if match := _SPELT_OUT.fullmatch(text):
            quality, tool = match[1], match[2] or match[3]
            usual = self._names["quality"].get(quality), self._names["tool"].get(tool)
            if (usual[0] or not quality) and (usual[1] or not tool):
                return {usual}
        found = {(self._named("quality", text), None), (None, self._named("tool", text))}
        for joint in re.finditer(" (?=and )", text):
            left, right = text[: joint.start()], text[joint.start() + len(" and ") :]
            for first, second in ((left, right), (right, left)):
                pair = self._named("quality", first), self._named("tool", second)
                if all(pair):
                    found.add(pair)
                    break
        return found - {(None, None)}

    def _named(self, kind: str, text: str) -> str | None:
        return self._names[kind].get(text.removeprefix(f"{kind} ")) or self._names[kind].get(text)
