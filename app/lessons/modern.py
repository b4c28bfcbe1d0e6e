"""What XGBoost, LightGBM and CatBoost add to gradient boosting."""

from __future__ import annotations

from functools import partial

from boosting.algorithms.gradient import boost
from boosting.grow import GROWTHS

from ..gradient_lab import GradientPlace, fit
from ..lesson import Lesson, Screen
from ..questions import gradient as ask
from ..settings import choice
from ..views.follow import follow
from ..views.modern.bins import binned_picture, root_gains
from ..views.modern.growth import grown, growth_controls
from ..views.modern.newton import leaf_picture, newton_working, parabola
from ..views.modern.penalty import gain_working, node_picture, sums_diagram
from ..views.modern.studies import ModernSettings, three_growths


class ModernPlace(GradientPlace):
    view = choice("newton", "penalty", "bins", "growth")
    whole_rounds = tuple(view.objects)


LESSON = Lesson(
    name="modern",
    number=6,
    settings=ModernSettings,
    place=ModernPlace,
    fit=fit,
    screens={
        "newton": Screen(((leaf_picture,), (newton_working, parabola)), widths=(50, 50)),
        "penalty": Screen(((node_picture,), (sums_diagram,)), widths=(34, 66), strip=gain_working),
        "bins": Screen(((binned_picture,), (root_gains,)), widths=(50, 50)),
        "growth": Screen(
            tuple((partial(grown, growth=it),) for it in GROWTHS),
            widths=(1, 1, 1),
            strip=growth_controls,
            fit=three_growths,
        ),
    },
    presets={
        "xgboost": "view=penalty&histogram=0&gain=1&child=1&round=1",
        "lightgbm": "view=growth&growth=leafwise&rate=0.1&bins=32&l2=0&child=0.001&round=1",
        "catboost": "view=growth&data=circles&growth=symmetric&rate=0.1&bins=32&l2=3&round=1",
    },
    sources=(boost,),
    questions={"newton_leaf": ask.newton_leaf, "gain": ask.gain, "new_score": ask.new_score},
    gestures={"follow": follow},
)
