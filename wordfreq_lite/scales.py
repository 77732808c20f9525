"""Conversions between frequencies, Zipf values and centibels.

A frequency is a share of running words. Its Zipf value is log10 of its occurrences per billion.
Lists store whole centibels below 1, called bins: bin 300 is -300 cB, 0.001, or Zipf 6.
"""

from math import log10

from wordfreq_lite.arguments import check_number


def cB_to_freq(cB: int) -> float:
    """Turn the centibels `cB` into a frequency. Raises ValueError if it is above 0."""
    check_number("cB", cB)
    if cB > 0:
        raise ValueError(f"cB must be 0 or less, as no frequency is above 1, but is {cB}")
    return 10 ** (cB / 100)


def cB_to_zipf(cB: int) -> float:
    """Turn the centibels `cB` into a Zipf value. Raises TypeError unless it is a number."""
    check_number("cB", cB)
    return (900 + cB) / 100


def zipf_to_freq(zipf: float) -> float:
    """Turn the Zipf value `zipf` into a frequency. Raises TypeError unless it is a number."""
    check_number("zipf", zipf)
    return 10**zipf / 1e9


def freq_to_zipf(freq: float) -> float:
    """Turn a frequency into a Zipf value. A frequency of 0, an unknown word, gives 0.

    Raises ValueError if `freq` is negative.
    """
    check_number("freq", freq)
    if freq < 0:
        raise ValueError(f"freq must not be negative, but is {freq}")
    return log10(freq) + 9 if freq else 0.0


def freq_to_bin(freq: float) -> int:
    return max(0, round(-100 * log10(freq)))


def three_digits(freq: float) -> float:
    """Round to the three significant digits that a centibel can carry."""
    return float(f"{freq:.3g}")
