"""Every threshold that decides a verdict on measurements. docs/verdicts.md states the method.

A slope is that of log(ratio) against the log of an axis, and a rise is in log(ratio).
"""

import math

# The rule for a hidden constant.
MIN_SPAN = 0.9 * math.log(10)  # a shorter range cannot tell a power from a transient
MIN_LEVELS = 3  # where the noise is known, from replicates or from parallel lines
MIN_LEVELS_IF_PRECISE = 4  # of single rows that stray from a smooth curve by less than...
PRECISE = 0.05
MIN_LEVELS_IF_NOISY = 5
MIN_RISE = math.log(2.3)  # a change of regime, or of cache, easily doubles a true ratio
LASTING_SLOPE = 0.1  # violated: the curves that end up steeper than this...
LASTING_WEIGHT = 0.72  # ...have this much of the posterior
USUAL_FLAT = 0.2  # the default of `flat`, a little under the smallest error worth catching
DOUBTFUL_SHARE = 0.75  # consistent: the curves that end up steeper than this share of `flat`...
DOUBTFUL_WEIGHT = 0.033  # ...have less than this much of the posterior
STILL_STEEP = 0.3  # ...and the fitted curve ends less steeply than this
NEGLIGIBLE = 0.05  # a slope below this is no growth
MODEL_NOISE = 0.015  # no formula is expected to follow measurements more closely than this
AGREEMENT_LEVEL = 0.01  # of the F test by which parallel lines are pooled
FITTED_FLAT = 0.1  # refitted weights flatten a ratio, so it must be shown flatter than usual

# The rule for a limit of zero.
STAYING_WEIGHT = 0.9  # violated: this much of the posterior is on curves that stop falling
FALLING_DOUBT = 0.05  # consistent: less than this much is

# Stated constants.
FLOAT_NOISE = 1e-9  # the tolerance, if none is given
MEAN_SLACK = 0.1  # a mean is confirmed when it is surely no more than this share beyond the bound
TAIL_SLACK = 2  # the chance of a rare event is confirmed when surely at most this times the stated
SUSPICIOUS = 0.02  # a p-value too large to accuse, and too small to confirm
TAIL_ROWS = 5  # a quantile needs about this many rows beyond it

# Exact data. A zigzag is a change of slope that the next change takes back.
ZIGZAG = 1e-3  # in the log; a smaller one may be rounding
ZIGZAG_SHARE = 0.2  # of the change that must be taken back, so a coarse first level makes none
SMOOTH_LEVELS = 7  # a short line is exact if this many last levels hold no zigzag
DENSE_LEVELS = 24  # a long one if, in every stretch of this many levels, zigzags are at most...
DENSE_ZIGZAGS = 0.2
RECURRENCE_ORDER = 12  # a long line is also exact if this many values predict the next...
RECURRENCE_GAIN = 0.05  # ...with this share of the error that two values leave
STEADY_SHARE = 0.05  # a slope that changes by less than this share of itself is steady
EXACT_FLAT = 0.025  # consistent: the slope is heading for less than this, or is dying away
DYING_SLOPE = 0.5  # a slope is dying away once it is under this, and under half of its peak...
DYING_SHARE = 0.25  # ...and heads for less than this share of itself; a logarithm's heads for 1/2

# Curves.
SERIAL_Z = 2.0  # the standard errors of serial correlation that make rows the steps of a curve
SERIAL_Z_IF_UNLABELLED = 3.0  # the same where replicates are matched by their order alone
SERIAL_Z_OF_ONE_RUN = 1.3  # the same for one run, where the test is weak and a miss is costly
MIN_STEPS_OF_ONE_RUN = 12  # fewer cannot show serial correlation
FEW_RUNS_CAUTION = 1.0  # the covariance of R runs is widened by 1 + this/R
ONE_RUN_SPREAD = 10  # one random run violates a stated constant if it is this many times beyond it
ONE_RUN_MARGIN = 3  # and confirms it if it stays this many times within it
SCATTERED_SHARE = 0.1  # a bound with this share of noisy steps on each side may be their mean

# Rare events and heavy tails.
RARE_SHARE = 0.25  # events are rare where at most this share of the trials is positive
EVENTS_NEEDED = 10  # a setting needs the trials in which a tight bound would give this many
ZEROS_FOR_NEVER = 30  # fewer zeros in a row, or fewer events missed, may be bad luck
HEAVY_INDEX = 0.6  # Hill's estimate; the variance is infinite from 0.5 on, and the mean from 1
HEAVY_VARIANCE = 4  # the squared coefficient of variation; that of a squared Gaussian is 2
MOST_UNSEEN = 50  # times the largest value seen: the mean of a value that was not

# Scales.
GEOMETRIC_BEND = 1.5  # how much steeper the bound is at x than at x/2; 2 if geometric, 1 if a power
GEOMETRIC_SPAN = (math.log(10), math.log(1e12))  # the least and most that such a range counts for
USUAL_SPAN = math.log(1e4)  # over a longer geometric range, the thresholds of slope shrink with it
POLE_REACH = 0.15  # how near a pole the levels must come, as a share of its distance from zero

# Rounding floors, as shares of the largest value on a line, or of 1 if that is larger.
DOUBLE_FLOOR = 1e-12  # values that stall below this have met the rounding of double precision
DOUBLE_FLOOR_IF_NOISY = 1e-14  # the same for independent trials, which can hide a real floor
COARSE_FLOOR = 3e-6  # so have values that stick or turn back below this, as in single precision
FALL_TO_FLOOR = 300  # values that never fell this far have met no floor
FLOOR_MARGIN = 100  # rounding spoils the slopes of values up to this many times the floor
ROUNDING_ALLOWANCE = 4  # times the floor: how far a value may pass a stated constant
