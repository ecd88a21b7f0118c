"""Makes short keys of text that is too long for a control's id or an option's value."""

from hashlib import blake2s


def short_digest(text: str) -> str:
    """Returns twelve letters and digits that stand for the text, the same in every process."""
    return blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()
