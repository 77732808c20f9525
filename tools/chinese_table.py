"""Derive the runtime's Traditional-to-Simplified table from OpenCC's character dictionaries.

python -m tools.chinese_table FOLDER_OF_OPENCC_DICTIONARIES
"""

import sys
from pathlib import Path

from wordfreq_lite.tokens.keys import CHINESE_TABLE

CREDIT = (
    "# Each character of the next line folds to the one below it. Derived from the TSCharacters,\n"
    "# TWVariantsRev and HKVariantsRev dictionaries of OpenCC (Carbo Kuo and contributors),\n"
    "# https://github.com/BYVoid/OpenCC, under the Apache License 2.0: "
    "see LICENSE-Apache-2.0.txt.\n"
)


def _first_choices(path: Path) -> dict[str, str]:
    rows = (line.split() for line in path.read_text("utf-8").splitlines())
    return {row[0]: row[1] for row in rows if row and not row[0].startswith("#")}


def derive(folder: Path) -> dict[str, str]:
    simplified = _first_choices(folder / "TSCharacters.txt")
    table = dict(simplified)
    for region in ("HK", "TW"):
        for variant, standard in _first_choices(folder / f"{region}VariantsRev.txt").items():
            target = simplified.get(standard, standard)
            # Some variants are Simplified characters already (吃, 么), with a rare standard form.
            is_known = variant in simplified or variant in simplified.values()
            if not is_known and target.encode("gb2312", "ignore"):
                table[variant] = target
    # A key must fold to itself.
    closed = {old: table.get(new, new) for old, new in table.items()}
    return {old: new for old, new in sorted(closed.items()) if old != new}


if __name__ == "__main__":
    pairs = derive(Path(sys.argv[1]))
    lines = f"{CREDIT}{''.join(pairs)}\n{''.join(pairs.values())}\n"
    Path(CHINESE_TABLE).write_bytes(lines.encode())
