"""The lessons: every module here declares one."""

from importlib import import_module
from pkgutil import iter_modules

from ..lesson import Lesson

_found: list[Lesson] = [import_module(f".{it.name}", __name__).LESSON for it in iter_modules(__path__)]
LESSONS = {lesson.name: lesson for lesson in sorted(_found, key=lambda lesson: lesson.number)}
