"""The lessons, in teaching order."""

from . import adaboost

LESSONS = {module.LESSON.name: module.LESSON for module in (adaboost,)}
