"""The commands that ask vectors about words, and score the answers."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from wordfreq_lite.cli.streams import read_words
from wordfreq_lite.cli.vectors.common import (
    GRAPH_HELP,
    AddCommand,
    given,
    load,
    load_graph,
    show,
)

if TYPE_CHECKING:
    from wordfreq_lite.vectors import Match, Vectors


def add_commands(command: AddCommand) -> None:
    sub = command("similarity", _similarity, "give the cosine of two words", "en.wfv cat dog")
    sub.add_argument("words", nargs=2, metavar="WORD")
    _add_fallback(sub)

    summary = "list the words closest to a word, a phrase or a sum"
    sub = command("nearest", _nearest, summary, 'en.wfv cat "king - man + woman" -n 5')
    sub.add_argument("queries", nargs="+", metavar="QUERY", help="- reads one a line from stdin")
    _add_ranking(sub)

    summary = "answer: A is to B as C is to what?"
    sub = command("analogy", _analogy, summary, "en.wfv man king woman --choices queen girl")
    for name in "abc":
        sub.add_argument(name, metavar=name.upper())
    sub.add_argument("--choices", nargs="+", metavar="WORD", help="rank only these")
    _add_method(sub)
    _add_ranking(sub)

    summary = "score vectors on similarity and analogy sets"
    sub = command("evaluate", _evaluate, summary, "en.wfv simlex.tsv questions-words.txt")
    sub.add_argument("sets", nargs="+", metavar="SET", help="rated pairs, or analogy questions")
    sub.add_argument("--limit", type=int, metavar="N", help="for analogies, use the first N words")
    _add_method(sub)
    _add_fallback(sub, is_evaluation=True)


def _add_fallback(parser: argparse.ArgumentParser, *, is_evaluation: bool = False) -> None:
    parser.add_argument("--graph", action="append", metavar="PATH", help=GRAPH_HELP)
    guesses = parser.add_mutually_exclusive_group()
    guesses.add_argument(
        "--no-fallback", dest="fallback", action="store_false", help="never guess at unknown words"
    )
    if not is_evaluation:
        guesses.add_argument(
            "--guess-prefix",
            dest="fallback",
            action="store_true",
            help="guess at an unknown word from the words that start like it",
        )
        parser.set_defaults(fallback="words")


def _add_ranking(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-n", "--top", type=int, metavar="N", default=10, help="how many answers (default: 10)"
    )
    parser.add_argument("--min-zipf", type=float, metavar="Z", help="leave out rarer words")
    _add_fallback(parser)


def _add_method(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method", type=str.lower, choices=("3cosadd", "3cosmul"), default="3cosadd"
    )


def _load_to_ask(args: argparse.Namespace) -> Vectors:
    vectors = load(args, args.vectors)
    vectors.graph = load_graph(args, [vectors])
    return vectors


def _report(matches: Iterable[Match]) -> list[dict[str, object]]:
    """Say on stderr which words were guessed at, and describe every match for JSON."""
    records: list[dict[str, object]] = []
    for match in matches:
        records.append({"word": match.word, "method": match.method, "sources": match.sources})
        if match.guessed:
            more = f" and {len(match.sources) - 3} more" if len(match.sources) > 3 else ""
            used = f"{match.method}: {', '.join(match.sources[:3])}{more}"
            print(f"{match.word!r} has no vector; used {used}", file=sys.stderr)
    return records


def _similarity(args: argparse.Namespace) -> None:
    vectors = _load_to_ask(args)
    a, b = args.words
    cosine = vectors.similarity(a, b, fallback=args.fallback)
    matches = _report(m for word in (a, b) for m in vectors.explain(word, fallback=args.fallback))
    show(args, {"cosine": cosine, "matches": matches}, [[cosine]])


def _nearest(args: argparse.Namespace) -> None:
    vectors = _load_to_ask(args)
    piped = args.queries == ["-"]
    queries = list(filter(None, read_words(args.queries)))
    rankings = vectors.nearest(
        queries, args.top, min_zipf=args.min_zipf, lang=args.lang, fallback=args.fallback
    )
    records, rows = [], []
    for query, ranking in zip(queries, rankings, strict=True):
        nearest = [{"word": word, "cosine": cosine} for word, cosine in ranking]
        matches = _report(vectors.explain(query, fallback=args.fallback))
        records.append({"query": query, "nearest": nearest, "matches": matches})
        rows += [(query, *pair) if piped or len(queries) > 1 else pair for pair in ranking]
    show(args, records, rows)


def _analogy(args: argparse.Namespace) -> None:
    vectors = _load_to_ask(args)
    options = given(args, "method", "choices", "min_zipf", "lang", "fallback")
    ranking = vectors.analogy(args.a, args.b, args.c, args.top, **options)
    words = [args.a, args.b, args.c, *(args.choices or ())]
    matches = _report(vectors.lookup(word, fallback=args.fallback) for word in words)
    answers = [{"word": word, "score": score} for word, score in ranking]
    show(args, {"answers": answers, "matches": matches}, ranking)


def _evaluate(args: argparse.Namespace) -> None:
    from wordfreq_lite.vectors import evaluate_analogies, evaluate_similarity
    from wordfreq_lite.vectors.testsets import holds_analogies

    kinds = list(map(holds_analogies, args.sets))
    vectors = _load_to_ask(args)
    records: list[dict[str, object]] = []
    rows: list[Sequence[object]] = [("set", "score", "low", "high", "items", "guessed", "unknown")]
    for path, analogies in zip(args.sets, kinds, strict=True):
        name = os.path.basename(path)
        if not analogies:
            score = evaluate_similarity(vectors, path, fallback=args.fallback)
            records.append({"set": name, **score._asdict()})
            rows.append((name, *score))
            continue
        total = evaluate_analogies(vectors, path, **given(args, "method", "limit", "fallback"))
        for section, part in [(None, total), *(item for item in total.sections.items() if item[0])]:
            counts = {key: value for key, value in part._asdict().items() if key != "sections"}
            records.append({"set": name, "section": section, "accuracy": part.accuracy, **counts})
            title = f"{name}: {section}" if section else name
            rows.append(
                (title, part.accuracy, "-", "-", part.questions, part.guessed, part.unknown)
            )
    show(args, records, rows)
