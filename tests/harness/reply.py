from tests.harness import limits, simulator


def text_of(message):
    """Everything a reader sees, without bold or escapes."""
    return raw_text_of(message).replace("**", "").replace("\\", "")


def raw_text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    parts += [component.get("content") for component in components_of(message)]
    return "\n".join(filter(None, parts))


def components_of(message):
    """Every component, however deep."""

    def within(component):
        yield component
        for child in [*component.get("components", []), *filter(None, [component.get("accessory")])]:
            yield from within(child)

    tops = [top if isinstance(top, dict) else top.to_dict() for top in message.components]
    return [component for top in tops for component in within(top)]


def buttons_of(message):
    return {c["label"]: c["custom_id"] for c in components_of(message) if "label" in c and "custom_id" in c}


def selects_of(message):
    """By id, the value of each label."""
    selects = (component for component in components_of(message) if "options" in component)
    return {s["custom_id"]: {option["label"]: option["value"] for option in s["options"]} for s in selects}


class Reply:
    """What came of one interaction. It stays current as its messages are edited."""

    def __init__(self, result):
        assert result.acknowledged, "The interaction was never answered"
        self.result = result
        for message in self.messages:
            if simulator.has_files(message):
                limits.check_files(message)
        self._first_buttons = {
            label: (message, custom_id)
            for message in sorted(self.messages, key=lambda message: not message.ephemeral)
            for label, custom_id in buttons_of(message).items()
        }

    @property
    def messages(self):
        return [message for message in (self.result.response, *self.result.followups) if message]

    @property
    def text(self):
        return "\n".join(map(text_of, self.messages))

    @property
    def public(self):
        return "\n".join(text_of(message) for message in self.messages if not message.ephemeral)

    @property
    def private(self):
        return "\n".join(text_of(message) for message in self.messages if message.ephemeral)

    @property
    def title(self):
        return next(embed.title for message in self.messages for embed in message.embeds)

    @property
    def number(self):
        """The log number in the small print."""
        messages = self.result.followups if simulator.was_deferred_silently(self.result) else []
        footers = [embed.footer.text for message in messages or self.messages for embed in message.embeds]
        return int(footers[0].rpartition("#")[2])

    @property
    def buttons(self):
        return [label for message in self.messages for label in buttons_of(message)]

    @property
    def refusal(self):
        """Its words if it is a refusal, else None."""
        messages, updated = self.messages, simulator.updated_its_message(self.result)
        # A panel is redrawn before a tap on it is refused.
        if updated and messages and messages[0].flags.components_v2:
            messages, updated = messages[1:], False
        first = messages[0] if len(messages) == 1 else None
        if not (first and first.ephemeral and first.content) or updated:
            return None
        if any(embed.title != "What you typed" for embed in first.embeds):
            return None  # a private card, with its line of text
        return text_of(first)

    def holding(self, label):
        """The message with that button: the table's, if there is one."""
        found = [message for message in self.messages if label in buttons_of(message)]
        assert found, f"No {label} button on: {self.text}"
        return min(found, key=lambda message: message.ephemeral)

    def last_seen(self, label):
        """The message with that button and the button's id, even if an edit has since removed it."""
        if label in self.buttons or label not in self._first_buttons:
            message = self.holding(label)
            return message, buttons_of(message)[label]
        return self._first_buttons[label]

    async def files(self):
        return {file.filename: await file.read() for message in self.messages for file in message.attachments}

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text
