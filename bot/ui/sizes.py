"""How much Discord lets one message or form hold."""

CONTENT = 2_000
DESCRIPTION = 4_096
BUTTONS = 25
OPTIONS = 25  # of a select
OPTION_VALUE = 100
COMPONENTS = 40  # in a card of blocks, counting its frame and its rows
FORM_TEXT = 4_000
FILE_BYTES = 10 * 1024 * 1024
FILES = 10
MESSAGE_BYTES = 24 * 1024 * 1024  # of its files; Discord's 25 MiB also counts the rest of the request
