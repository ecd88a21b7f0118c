"""Discord's limits that neither discord.py nor simcord enforces. test_limits.py breaks each one."""

TOKEN_SECONDS = 15 * 60
ANSWER_SECONDS = 3  # simcord enforces this one, on its own clock
FILE_BYTES = 10 * 1024 * 1024
_TEXT = 3  # the type of an option


def check_commands(bot):
    for command in bot.tree.get_commands():
        assert _check_node(command.to_dict(bot.tree)) <= 8_000, f"/{command.name} is too long in all"


def check_choices(choices):
    assert len(choices) <= 25, "Too many choices"
    for choice in choices:
        assert 1 <= len(choice["name"]) <= 100, f"A choice's name is empty or too long: {choice}"
        assert len(str(choice["value"])) <= 100, f"A choice's value is too long: {choice}"


def check_files(message):
    assert len(message.attachments) <= 10, "Too many files"
    assert all(file.size <= FILE_BYTES for file in message.attachments), "A file is too big"


def _check_node(node):
    """Returns the characters that count towards the command's total."""
    name, description = node["name"], node["description"]
    # discord.py cuts most long descriptions to fit, and fills in a missing one. Both then end in dots.
    whole = 1 <= len(description) <= 100 and not description.endswith(("…", "..."))
    assert whole, f"The description of {name} is missing or too long"
    if node.get("type") == _TEXT:
        assert 1 <= node.get("max_length", 1) <= 6_000, f"The max_length of {name} is out of range"
    choices, options = node.get("choices", []), node.get("options", [])
    check_choices(choices)
    assert len(options) <= 25, f"{name} has too many options"
    own = len(name) + len(description)
    return own + sum(len(c["name"]) + len(str(c["value"])) for c in choices) + sum(map(_check_node, options))
