"""`boosting fit`: a file in, a row a round out."""

from __future__ import annotations

import argparse
import inspect
import locale
import os
import shlex
import sys
from collections.abc import Callable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from tqdm import tqdm

import boosting
from boosting import options
from boosting.losses import LOSSES

from .export.sheets import rounds_table
from .printing import FORMATS, print_table
from .text import LANGUAGES, Text, preferred_language
from .upload import Choices, Table, TableError, read
from .upload.delimited import SEPARATORS
from .upload.limits import MAX_BYTES, MAX_ROUNDS
from .upload.messages import message, refusal
from .upload.records import Task

_ALGORITHMS: dict[str, Callable[..., boosting.Run]] = {
    "adaboost": boosting.adaboost,
    "gradient": boosting.gradient_boost,
    "bagging": boosting.bagging,
}
_FIT_OPTIONS = ("rounds", "learning_rate", "max_depth", "criterion", "loss", "quantile", "subsample", "seed")
_CLASS_LOSSES = ("log", "exponential")
_MARKS = {"point": ".", "comma": ","}
_QUIET_SECONDS = 1.0


def add_to(commands: Any) -> None:
    parser = commands.add_parser("fit", help="fit a table and print a row a round")
    parser.add_argument("file", metavar="FILE", help="a text table or a workbook; - for standard input")
    parser.add_argument("--format", choices=FORMATS, default="table")
    parser.add_argument("--bom", action="store_true", help="mark CSV as UTF-8, which Excel needs")
    parser.add_argument("--lang", choices=LANGUAGES, help="of notices and errors; default: the locale's")

    add = parser.add_argument_group("reading", "Columns go by name, or by number from 1.").add_argument
    columns: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "NAME"}
    add("--target", metavar="NAME", help="default: the last column")
    add("--features", **columns, help="use these columns and no others")
    add("--leave-out", **columns, help="do not use these columns")
    add("--task", choices=("classes", "numbers"), help="what the target holds")
    add("--header", type=int, metavar="LINE", help="the line of the names; 0 for none")
    add("--decimal", choices=list(_MARKS), help="the decimal mark")
    add("--encoding", help="such as utf-8, gbk or big5")
    add("--separator", choices=list(SEPARATORS))
    add("--sheet", metavar="NAME", help="default: the largest")
    add("--as-categories", **columns, help="read these columns as categories")
    add("--as-numbers", **columns, help="read these as numbers, and their other cells as missing")
    add("--match-case", action="store_true", help="keep Aa and AA apart as categories")

    add = parser.add_argument_group("fitting").add_argument
    add("--algorithm", choices=list(_ALGORITHMS), help="default: adaboost on classes, gradient on numbers")
    add(
        "--rounds",
        type=int,
        metavar="N",
        help=f"to {MAX_ROUNDS}; default: adaboost 8, gradient 100, bagging 50",
    )
    add("--learning-rate", type=float, metavar="RATE", help="default: adaboost 1, gradient 0.1")
    add("--max-depth", type=int, metavar="N", help="default: adaboost 1, gradient 3, bagging no limit")
    add("--criterion", choices=("error", "gini", "entropy"), help="of classification trees")
    add("--loss", choices=list(LOSSES), help="implies gradient; default: squared, or log on classes")
    add("--quantile", type=float, metavar="Q", help="of --loss quantile; default 0.9")
    add("--subsample", type=float, metavar="SHARE", help="of the rows, in each round of gradient boosting")
    add("--seed", type=int, metavar="N", help="default 0")
    parser.set_defaults(command=fit)


def fit(arguments: argparse.Namespace) -> None:
    text = Text(arguments.lang or _locale_language())
    try:
        table = _table(arguments, text)
        run = _run(table, arguments, text)
    except TableError as error:
        ways = (f"  {_flags(changes)}    {label.plain(text)}" for label, changes in error.remedies)
        sys.exit("\n".join([error.problem.plain(text), *ways]))
    except boosting.InputError as error:
        key = f"fit.{error.code}" if f"upload.fit.{error.code}" in text.entries else "fit.other"
        flag = _flag(error.details.get("name", ""))
        sys.exit(message(key, **error.details, flag=flag, reason=str(error)).plain(text))
    except KeyboardInterrupt:
        sys.exit(130)
    if run.stop:
        print(message(f"fit.{run.stop.reason}", round=run.stop.round).plain(text), file=sys.stderr)
    print_table(*rounds_table(run, table.features, text.language), arguments.format, arguments.bom)


def _locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return preferred_language(name.replace("Chinese", "zh"))  # As Windows names it.


def _table(arguments: argparse.Namespace, text: Text) -> Table:
    try:
        with sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        key = "no_file" if isinstance(error, FileNotFoundError) else "unreadable"
        raise refusal(key, path=arguments.file, reason=error.strerror) from None
    given = {field.name: getattr(arguments, field.name) for field in fields(Choices)}
    given |= {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    given |= {"decimal": _MARKS.get(arguments.decimal), "task": _task(arguments)}
    reading = read(content, arguments.file, Choices(**{k: v for k, v in given.items() if v is not None}))
    for notice in reading.notices:
        print(notice.plain(text), file=sys.stderr)
    if reading.problem:
        raise TableError(reading.problem, reading.remedies)
    assert reading.table
    return reading.table


def _task(arguments: argparse.Namespace) -> Task | None:
    """The task that was asked for, or that the loss or the algorithm implies."""
    implied: Task | None = None
    if arguments.loss:
        implied = "classes" if arguments.loss in _CLASS_LOSSES else "numbers"
    elif arguments.algorithm == "adaboost" or arguments.criterion:
        implied = "classes"
    if implied and arguments.task not in (None, implied):
        name = next(name for name in ("loss", "criterion", "algorithm") if getattr(arguments, name))
        other = _flags({name: getattr(arguments, name)})
        raise refusal("conflict", flag=f"--task {arguments.task}", other=other)
    return arguments.task or implied


def _run(table: Table, arguments: argparse.Namespace, text: Text) -> boosting.Run:
    classes = table.task == "classes"
    name = arguments.algorithm or ("adaboost" if classes and not arguments.loss else "gradient")
    parameters = inspect.signature(_ALGORITHMS[name]).parameters
    given = {it: value for it in _FIT_OPTIONS if (value := getattr(arguments, it)) is not None}
    if foreign := [it for it in given if it not in parameters]:
        raise refusal("conflict", flag=_flag(foreign[0]), other=f"--algorithm {name}")
    if name == "gradient":
        loss = given.setdefault("loss", "log" if classes else "squared")
        if "quantile" in given and loss != "quantile":
            raise refusal("conflict", flag="--quantile", other=f"--loss {loss}")
    if name == "bagging":
        given["task"] = "classification" if classes else "regression"
    rounds = options.integer("rounds", given.pop("rounds", parameters["rounds"].default), 1, MAX_ROUNDS)

    progress = text.plain("upload.fit.round") + " {n} / {total} |{bar}| {elapsed} + {remaining}"
    with tqdm(total=rounds, bar_format=progress, delay=_QUIET_SECONDS, leave=False, disable=None) as bar:
        return _ALGORITHMS[name](table.X, table.y, rounds, on_round=lambda m: bar.update(), **given)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _flags(changes: Mapping[str, Any]) -> str:
    words = []
    for name, value in changes.items():
        if name == "decimal":
            value = next(word for word, mark in _MARKS.items() if mark == value)
        # Bare, so that a Chinese name is not quoted for nothing.
        values = value if isinstance(value, tuple) else [value]
        words += [_flag(name), *(it if it.isalnum() else shlex.quote(it) for it in values)]
    return " ".join(words)
