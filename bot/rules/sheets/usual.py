"""The `with Agility and Picks` that names an Effort quality and tool, or a Degree attribute and skill."""

import re
from collections.abc import Iterable, Mapping

from bot.errors import Refusal
from bot.text.names import by_fold, did_you_mean, fold, quoted

Usual = tuple[str | None, str | None]  # a quality and a tool

_EXAMPLES = {"quality": "quality Agility +2, tool Picks +1", "attribute": "skill Firearms 0"}


def check_quality_name(name: str) -> None:
    """Keeps `quality X and tool Y` to one reading."""
    if " and tool " in f"{fold(name)} ":
        raise Refusal("A quality's name can't hold “and tool”. Is a comma missing between two entries?")


class Modifiers:
    """A sheet's qualities and tools, or the names of two other `kinds`. `short` abbreviates the first."""

    def __init__(
        self,
        qualities: Iterable[str],
        tools: Iterable[str],
        kinds: tuple[str, str] = ("quality", "tool"),
        short: Mapping[str, str] | None = None,
    ) -> None:
        self._kinds = first, second = kinds
        self._names = {first: by_fold(qualities), second: by_fold(tools)}
        self._short = {
            typed: name for typed, name in (short or {}).items() if typed not in self._names[second]
        }
        self._spelt_out = re.compile(f"{first} (.+?)(?: and {second} (.+))?|{second} (.+)")

    def read(self, text: str) -> Usual:
        (first, second), readings = self._kinds, self._readings(fold(text))
        readings = readings or self._readings(fold(text).replace(" & ", " and "))
        if len(readings) > 1:
            raise Refusal(f"{quoted(text)} can be read two ways. Put {first} or {second} before each name.")
        if not readings and fold(text) != "nothing":
            names = [*self._names[first].values(), *self._names[second].values()]
            missing = (part for part in fold(text).split(" and ") if not self._readings(part))
            hint = did_you_mean(next(missing, ""), names) or f" Add them too, as in {_EXAMPLES[first]}."
            raise Refusal(
                f"After “with” come one {first}, one {second} or both from this sheet, "
                f"and {quoted(text)} is not that.{hint}"
            )
        return readings.pop() if readings else (None, None)

    def text(self, quality: str | None, tool: str | None) -> str:
        """With its leading space, and keywords only where the names alone would not read back."""
        usual = {kind: name for kind, name in zip(self._kinds, (quality, tool), strict=True) if name}
        text = " and ".join(usual.values())
        if text and self._readings(fold(text)) != {(quality, tool)}:
            text = " and ".join(f"{kind} {name}" for kind, name in usual.items())
        return f" with {text}" if text else ""

    def _readings(self, text: str) -> set[Usual]:
        """Every way to read the text, since a name may itself hold an "and"."""
        one, other = self._kinds
        if match := self._spelt_out.fullmatch(text):
            quality, tool = match[1], match[2] or match[3]
            usual = self._names[one].get(quality), self._names[other].get(tool)
            if (usual[0] or not quality) and (usual[1] or not tool):
                return {usual}
        found = {(self._named(one, text), None), (None, self._named(other, text))}
        for joint in re.finditer(" (?=and )", text):
            left, right = text[: joint.start()], text[joint.start() + len(" and ") :]
            for first, second in ((left, right), (right, left)):
                pair = self._named(one, first), self._named(other, second)
                if all(pair):
                    found.add(pair)
                    break
        return found - {(None, None)}

    def _named(self, kind: str, text: str) -> str | None:
        names = self._names[kind]
        short = self._short.get(text) if kind == self._kinds[0] else None
        return names.get(text.removeprefix(f"{kind} ")) or names.get(text) or short
