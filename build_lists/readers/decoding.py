"""The message for text that is not in its encoding."""

from wordfreq_lite.files.opening import InputError


def wrong_encoding(name: str, encoding: str) -> InputError:
    return InputError(name, f"this is not {encoding} throughout; name its encoding (--encoding)")
