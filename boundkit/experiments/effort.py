"""What each budget may spend on an experiment."""

from dataclasses import dataclass

from ..budget import Budget


@dataclass(frozen=True)
class Effort:
    # Trials in each round of the declared sweep, as multiples of the experiment's own count.
    rounds: tuple[float, ...]
    # Likewise on an aimed ray: once to screen it, then fresh and more while it looks suspicious.
    stages: tuple[float, ...]
    aimed_work: float  # all rays together, as a multiple of the declared sweep's first round
    fewest_rays: int  # followed whatever they cost
    most_rays: int
    attempts: int  # rays for one stronger form, or for a bound that the caller gave
    suspects: int  # rays that may go on to the later stages
    rare_trials: int  # in all, for settings at which no event was seen
    instances: int  # tried in one round, over all the declared settings


EFFORTS = {
    Budget.QUICK: Effort((0.5, 1.5), (0.5, 2, 8, 32), 0.3, 1, 6, 2, 2, 500_000, 1000),
    Budget.STANDARD: Effort((1, 3, 9), (1, 4, 16, 64), 6, 6, 48, 4, 4, 4_000_000, 3000),
    Budget.THOROUGH: Effort((4, 12, 36), (4, 16, 64, 256), 9, 12, 96, 6, 6, 12_000_000, 9000),
}
