"""Why a fit ended before its last round."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Stop:
    reason: Literal["perfect", "chance", "early"]
    round: int
    """The round that ended the fit. A "chance" round was tried but not added; the others were added."""
    error: float | None = None
    """For "chance", the lowest weighted error found."""
    discarded: tuple[float, ...] = ()
    """For "chance" under resampling, the error of each draw."""
    best_round: int | None = None
    """For "early", the round with the lowest validation loss."""

    def __str__(self) -> str:
        if self.reason == "perfect":
            return f"The learner of round {self.round} is perfect: it gets every training row right."
        if self.reason == "early":
            return (
                f"Stopped early at round {self.round}: validation loss was lowest at round {self.best_round}."
            )
        draws = f" in {len(self.discarded)} draws" if self.discarded else ""
        return (
            f"No learner beat chance in round {self.round}: the lowest weighted error{draws} was "
            f"{self.error:.4g}. Deeper trees may; XOR, for one, needs depth 2 (max_depth=2)."
        )
