import subprocess
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from wordfreq_lite.lists.packed import write_packed
from wordfreq_lite.tokens import tokenizer_for

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis also draws literals from whichever of our modules are loaded, and has no setting to
# stop that. With none of them, a test gets the same examples alone as in the whole suite.
providers._get_local_constants = providers.Constants


@pytest.fixture
def python():
    """Run a program in a new interpreter, and give what it printed. It may not warn or fail."""

    def run(program, **options):
        command = [sys.executable, "-W", "error", "-X", "utf8", "-c", textwrap.dedent(program)]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", check=False, **options
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run


@pytest.fixture
def write_list(tmp_path):
    """Write a list from {spelling: Zipf value}, and give its path."""

    def write(zipfs, name="small_en.msgpack", language="en", shapes=None, **details):
        path = tmp_path / name
        key = tokenizer_for(language).key
        entries = [(key(w), round(900 - 100 * zipf), w) for w, zipf in zipfs.items()]
        write_packed(path, entries, shapes or {}, language=language, floor=1e-6, **details)
        return path

    return write
