import doctest
import inspect
from pathlib import Path

import pytest

import boosting

REFERENCE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_examples_in_the_reference_run():
    failed, attempted = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("fit", [boosting.adaboost, boosting.gradient_boost, boosting.bagging])
def test_the_reference_names_every_option(fit):
    text = REFERENCE.read_text(encoding="utf-8")
    assert [name for name in inspect.signature(fit).parameters if f"`{name}`" not in text] == []
