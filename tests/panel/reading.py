from tests.harness.reply import components_of, text_of


def panel_text(reply):
    return text_of(reply.messages[0])


def _options(reply):
    return [option for each in components_of(reply.messages[0]) for option in each.get("options", ())]


def options(reply):
    return [option["label"] for option in _options(reply)]


def chosen(reply):
    return [option["label"] for option in _options(reply) if option.get("default")]
