"""Discord's limits that simcord does not enforce."""

ANSWER_SECONDS = 3


def check_commands(bot):
    for command in bot.tree.get_commands():
        assert _check_node(command.to_dict(bot.tree)) <= 8_000, f"/{command.name} is too long"


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert 1 <= len(choice["name"]) <= 100
        assert len(str(choice["value"])) <= 100


def check_files(message):
    assert len(message.attachments) <= 10
    assert all(file.size <= 10 * 1024 * 1024 for file in message.attachments)


def _check_node(node):
    """Returns the characters that count towards the command's total."""
    assert len(node["name"]) <= 32
    assert 1 <= len(node["description"]) <= 100, node
    # discord.py cuts a long description short, and fills in a missing one, with this.
    assert not node["description"].endswith("…"), node
    choices, options = node.get("choices", []), node.get("options", [])
    check_choices(choices)
    assert len(options) <= 25
    own = len(node["name"]) + len(node["description"])
    return own + sum(len(c["name"]) + len(str(c["value"])) for c in choices) + sum(map(_check_node, options))
