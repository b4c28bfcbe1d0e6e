"""Gradient boosting under any loss, and AdaBoost as a case of it."""

from __future__ import annotations

from functools import partial

from boosting.algorithms.gradient import boost

from ..gradient_lab import GradientPlace
from ..lesson import Lesson, Screen
from ..questions import gradient as ask
from ..settings import choice
from ..views.follow import follow
from ..views.gradient.flipped import loss_picture
from ..views.gradient.steps import gradient_steps
from ..views.losses import studies
from ..views.losses.band import band, band_coverage, tilted_losses
from ..views.losses.flip import flip, hand_flipped_shares
from ..views.losses.outlier import clean_errors, drag_outlier, outlier_numbers, three_fits
from ..views.losses.shape import chosen_loss_picture, loss_shape
from ..views.losses.versus import algorithm_picture, differences


class LossPlace(GradientPlace):
    view = choice("loss", "outlier", "band", "flip", "adaboost")
    whole_rounds = ("flip", "adaboost")


_OF_CLASSES, _OF_NUMBERS = ("classes", "flips"), ("data", "quantile")


LESSON = Lesson(
    name="losses",
    number=5,
    settings=studies.LossSettings,
    place=LossPlace,
    fit=studies.one_loss,
    screens={
        "loss": Screen(((chosen_loss_picture,), (gradient_steps, loss_shape)), widths=(47, 53)),
        "outlier": Screen(
            ((three_fits,), (outlier_numbers, clean_errors)),
            fit=studies.three_losses,
            unused=(*_OF_CLASSES, "quantile"),
        ),
        "band": Screen(
            ((band,), (tilted_losses, band_coverage)), fit=studies.two_quantiles, unused=_OF_CLASSES
        ),
        "flip": Screen(
            tuple((partial(loss_picture, loss=it, tap="flip"),) for it in studies.CLASS_LOSSES),
            widths=(50, 50),
            strip=hand_flipped_shares,
            fit=studies.two_class_losses,
            unused=_OF_NUMBERS,
            staged="flipped=1",
        ),
        "adaboost": Screen(
            tuple((partial(algorithm_picture, name=it),) for it in ("adaboost", "gradient")),
            widths=(50, 50),
            strip=differences,
            fit=studies.beside_adaboost,
            unused=_OF_NUMBERS,
        ),
    },
    presets={
        "outlier": "view=outlier&height=2.2&round=20",
        "band": "view=band&data=fan&size=300&round=20",
        "flip": "view=flip&classes=blobs&noise=0&depth=1&flipped=1&round=20",
        "same": "view=adaboost&depth=1&same=1&round=8",
    },
    sources=(boost,),
    questions={
        "pseudo_residual": ask.pseudo_residual,
        "leaf_for_loss": ask.leaf_for_loss,
        "new_score": ask.new_score,
    },
    gestures={"follow": follow, "outlier": drag_outlier, "flip": flip},
)
