import math

import pytest

from boosting.app.lessons import LESSONS
from boosting.app.questions.problem import number_in
from boosting.app.text import LANGUAGES
from tests.visitor import Visitor


def answered(link, answer):
    return Visitor(f"{link}&drawer=questions").set(answer=answer).frame["html/drawer"]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0.25", 0.25),
        (" 0,25", 0.25),
        ("1/4", 0.25),
        ("25%", 0.25),
        ("−１。５", -1.5),
        ("1/0", None),
        ("nan", None),
    ],
)
def test_numbers_as_students_type_them(typed, value):
    assert number_in(typed) == value


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_every_question_accepts_its_answer_and_names_its_slips(lesson, language):
    questions = LESSONS[lesson].questions
    assert len(questions) == 3
    for number, (name, question) in enumerate(questions.items(), 1):
        answers = set()
        for seed in range(4):
            link = f"lesson={lesson}&drawer=questions&question={number}&seed={seed}&round={seed + 1}"
            visitor = Visitor(link, language)
            problem, t = question(visitor.scene), visitor.scene.t
            answers.add(problem.answers[0])
            assert "feedback" not in visitor.html
            assert "feedback right" in visitor.set(answer=f"{problem.answers[0]:.5g}").html
            assert "feedback wrong" in visitor.set(answer=-987).html
            for slip, value in problem.slips.items():
                said = t(f"question.{name}.{slip}", **problem.values)
                assert (said in visitor.set(answer=value).html) == (problem.mark(value) == slip)
        assert len(answers) > 1, name


@pytest.mark.parametrize(
    ("link", "right", "slip", "said"),
    [
        ("question=1", "8", "1", "heaviest now"),
        ("question=2", "0.4236", "0.847", "left out the ½"),
        ("question=2&rate=0.3", "0.127", "0.424", "at learning rate 1"),
        ("question=3&round=1", "4", "2", "the last stump"),
        ("lesson=bound&question=1", "0.9165", "0.458", "half the answer"),
        ("lesson=bound&question=2&round=2", "0.58", "0.771", "factor alone"),
        ("lesson=bound&question=3&round=2", "5", "6", "Round down"),
        ("lesson=stagewise&question=1", 0.7 / math.e + 0.3 * math.e, 0.7 * math.e + 0.3 / math.e, "swapped"),
        ("lesson=stagewise&question=3", "1/6", "0.1528", "did not divide"),
    ],
)
def test_li_hangs_example_by_hand(link, right, slip, said):
    assert "feedback right" in answered(f"data=lihang&{link}", right)
    assert said in answered(f"data=lihang&{link}", slip)


@pytest.mark.parametrize(
    ("question", "right", "slip", "said"),
    [
        (1, "582", "-582", "points uphill"),
        (2, "582", "291", "That is the step"),
        (3, "1709", "2000", "whole tree"),
    ],
)
def test_the_five_flats_by_hand(question, right, slip, said):
    link = f"lesson=residuals&data=rent&depth=1&question={question}"
    assert "feedback right" in answered(link, right)
    assert said in answered(link, slip)


@pytest.mark.parametrize(("question", "unchanged"), [(1, "1"), (2, "0.5943")])
def test_no_change_is_not_near_enough_to_a_small_one(question, unchanged):
    assert "feedback wrong" in answered(f"lesson=bound&data=clash&round=12&question={question}", unchanged)


def test_an_answer_lasts_for_its_question_alone():
    link = "drawer=questions&question=2&answer=1"
    assert Visitor(link).set(lang="zh").store.link == f"lang=zh&{link}"
    for change in ({"question": 3}, {"seed": 1}, {"round": 1}):
        assert "answer" not in Visitor(link).set(**change).store.link


def test_the_last_round_has_no_next():
    assert "none left" in Visitor("drawer=questions&round=8").text
