"""The bound on AdaBoost's training error, its proof, and margins."""

from __future__ import annotations

import param

from boosting.algorithms.adaboost import boost

from ..adaboost_lab import TWO_CLASS_DATA, AdaBoostSettings
from ..lesson import Lesson, Screen
from ..questions import adaboost as ask
from ..settings import choice
from ..trial import place_cut
from ..views.adaboost.decision import decision
from ..views.adaboost.ensemble import ensemble
from ..views.adaboost.you_try import try_button, you_try
from ..views.bound.chain import whole_chain
from ..views.bound.edges import bound_steps, edges_by_round
from ..views.bound.margins import errors_by_round, least_margin, margin_distribution
from ..views.bound.noise import flipped_picture, flipped_share
from ..views.bound.proof import proof
from ..views.bound.study import BoundPlace, fit
from ..views.bound.weak import edges_against_gamma, guarantee, guarantee_working
from ..views.follow import follow


class BoundSettings(AdaBoostSettings):
    data = choice(*TWO_CLASS_DATA)
    rounds = param.Integer(40)


LESSON = Lesson(
    name="bound",
    number=2,
    settings=BoundSettings,
    place=BoundPlace,
    fit=fit,
    screens={
        "chain": Screen(((whole_chain,), (bound_steps, edges_by_round)), strip=ensemble),
        "proof": Screen(((decision,), (proof,)), widths=(45, 55), strip=ensemble),
        "weak": Screen(((guarantee,), (guarantee_working, edges_against_gamma)), strip=ensemble),
        "margins": Screen(((margin_distribution,), (errors_by_round, least_margin)), strip=ensemble),
        "noise": Screen(((flipped_picture,), (flipped_share,)), strip=ensemble, staged="flips=0.1"),
    },
    presets={
        "rise": "data=five&rounds=4&round=4&scale=linear",
        "margins": "size=100&rounds=200&round=200&view=margins",
        "shrinking": "data=clash&round=40",
        "noise": "data=blobs&size=100&noise=0&flips=0.1&round=40&view=noise",
    },
    sources=(boost,),
    questions={"factor": ask.factor, "next_bound": ask.next_bound, "most_mistakes": ask.most_mistakes},
    gestures={"follow": follow, "cut": place_cut},
    buttons=(try_button,),
    detour=you_try(),
)
