"""Links and e-mail addresses, which turn up in every kind of corpus."""

import re

# Chinese, Japanese and Thai go on after a link with no space.
_REST = r"[^\s\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef]*"
_ADDRESS = re.compile(
    rf"(?:https?|ftp)://{_REST}|www\.[a-z0-9]{_REST}"
    r"|(?<![a-z0-9.+_-])[a-z0-9.+_-]++"
    rf"(?:@[a-z0-9-]+(?:\.[a-z0-9-]+)+|(?:(?<=\.com|\.org|\.net)|(?<=\.co|\.ly|\.be))/{_REST})",
    re.IGNORECASE,
)
_CLUE = re.compile(r"/[^ ]*|@[^ ]*|www\.[^ ]*")


def without_addresses(text: str) -> str:
    """Remove URLs and e-mail addresses."""
    if "/" not in text and "@" not in text and "www." not in text:
        return text
    # The full pattern is slow, so it sees only the stretches between spaces that have a clue.
    kept: list[str] = []
    end = 0
    for clue in _CLUE.finditer(text):
        start = max(end, text.rfind(" ", end, clue.start()))
        kept.append(text[end:start])
        end = clue.end()
        kept.append(_ADDRESS.sub(" ", text[start:end]))
    return "".join(kept) + text[end:]
