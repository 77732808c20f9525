"""Chinese: Simplified characters, and the list that is the segmenter's dictionary."""

from wordfreq_lite.arguments import check_text
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.tokens.keys import simplified_chinese_table


def simplify_chinese(text: str) -> str:
    """Give `text` case-folded and in Simplified characters, one for one.

    This is for matching words. It is no translation, which would depend on context.
    Raises TypeError if `text` is not a str.
    """
    check_text("text", text)
    return text.translate(simplified_chinese_table()).casefold()


def listed_words() -> dict[str, int]:
    """Give our small list as a jieba dictionary, in occurrences per billion."""
    per_billion = [round(10 ** (9 - bin / 100)) for bin in range(901)]
    return {
        key: per_billion[bin]
        for block in open_list("zh", "small").blocks()
        for key, bin in zip(block.keys, block.bins, strict=True)
        # jieba joins no characters outside this range, and rjieba would.
        if min(key) >= "\u4e00" and max(key) <= "\u9fd5"
    }
