"""Every threshold that decides a verdict on measurements. docs/method.md states the method.

A slope is that of log(ratio) against the log of an axis, and a rise is in log(ratio).
"""

import math

# The rule for a hidden constant.
MIN_SPAN = 0.9 * math.log(10)  # a shorter range cannot tell a power from a transient
MIN_SPAN_IF_EXACT = math.log(6)  # for one exact line, such as of four meshes that nearly halve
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
BEND_HORIZON = math.log(1e6)  # how far past the data the bound may bend to absorb a rise
LIMIT_HORIZON = math.log(1e20)  # a bound whose slope is negligible from this far on has a limit
FAR_BELOW = math.log(30)  # a ratio whose limit is so far below the highest one seen is capped...
CAP_LEVEL = 0.01  # ...unless the measurement itself grows, at this level
MAX_STEPS = 14  # a line with more levels is binned
LONG_SHARE = 0.6  # lines shorter than this share of the longest are set aside
BAND_CORRELATION = 0.5  # between two axes, above which the points form a band
COARSE_START = 30  # a first level this many times rougher than all the others together is no noise
# Over a few decades a higher power of a logarithm would cover even a wrong square root.
MOST_LOGS = 3
STEEP = 0.3  # a steeper rise that never slows is a power, whatever logarithms could cover

# The posterior. The shapes of its transients are tabled in trends/prior.py.
TIGHT_PRIOR = 0.45  # that the lasting power is exactly zero, since a true bound is often tight
POWER_SCALE = 0.3  # of the Cauchy prior on any other power
USUAL_LIFT = math.log(1000)  # a transient that lifts the ratio further loses prior weight
MOST_FREEDOM = 30.0  # no variance is known better than this
# Mostly the noise is as measured; sometimes a profile has bumps and shifts besides.
BUMPY_WEIGHT, BUMPY_VARIANCE = 0.05, 4.0
# Or the regime changes, and earlier slopes are free, with at least this spread. The last regime
# holds three steps or more, or two if they cannot be a jump.
REGIME_WEIGHT, LEAST_REGIME_SPREAD = 0.15, 1.0

# Reweighing.
# How far a weight may be from 1. In a part that makes the bound stricter further on, such as a
# branch of a minimum in an upper bound, a large weight could push a real failure out of range.
MOST_WEIGHT, MOST_IF_STRICTER = math.log(1000), math.log(2.2)
MOST_PROMOTED = 15  # times its share of the bound; a term raised further lies beyond the data
MOST_RESHAPED = math.log(1000)  # weights that bend the bound further confirm nothing
MUST_EXPLAIN = 0.6  # this share of the variation beyond the noise

# The rule for a limit of zero.
STAYING_WEIGHT = 0.9  # violated: this much of the posterior is on curves that stop falling
FALLING_DOUBT = 0.05  # consistent: less than this much is

# Stated constants.
FLOAT_NOISE = 1e-9  # the tolerance, if none is given
MEAN_SLACK = 0.1  # a mean is confirmed when it is surely no more than this share beyond the bound
TAIL_SLACK = 2  # the chance of a rare event is confirmed when surely at most this times the stated
SUSPICIOUS = 0.02  # a p-value too large to accuse, and too small to confirm
TAIL_ROWS = 5  # a quantile needs about this many rows beyond it
AMPLE_TRIALS = 30  # fewer cannot show their own skew or variance
ASSUMED_SKEW = 0.5  # against the bound, where there are fewer
SKEW_WIDENING = 6  # a margin grows by this times skew/sqrt(trials)
BY_SETTING, POOLED = 0.4, 0.2  # shares of alpha; the rest is a margin for what skew is left

# Exact data. A zigzag is a change of slope that the next change takes back.
ZIGZAG = 1e-3  # in the log; a smaller one may be rounding
ZIGZAG_SHARE = 0.2  # of the change that must be taken back, so a coarse first level makes none
SMOOTH_LEVELS = 7  # a short line is exact if this many last levels hold no zigzag
DENSE_LEVELS = 24  # a long one if, in every stretch of this many levels, zigzags are at most...
DENSE_ZIGZAGS = 0.2
RECURRENCE_ORDER = 12  # a long line is also exact if this many values predict the next...
RECURRENCE_GAIN = 0.05  # ...with this share of the error that two values leave
STRETCHES = 7  # into which the steps are cut; the slopes are those of the last three
STEADY_SHARE = 0.05  # a slope that changes by less than this share of itself is steady
EXACT_FLAT = 0.025  # consistent: the slope is heading for less than this, or is dying away
DYING_SLOPE = 0.5  # a slope is dying away once it is under this, and under half of its peak...
DYING_SHARE = 1 / 3  # ...and heads for less than this share of itself; a logarithm's for 1/2
SMOOTH_SHARE = 0.8  # of the lines along each axis
SHRINKING = 0.6  # on a very short line, the last change of slope against the one before
GENTLE_BEND = 0.25  # or both are the same way and under this, in the log, as in 1/(n + 3)^2
COARSEST_PRINT = 0.01  # a value printed with fewer digits than this needs is no evidence
LEAST_CHANGE = 0.01  # in a slope; binning and whole levels make changes of this size
STEADY_STRETCHES = 5  # for how many sevenths of the range so small a change is followed

# Curves.
SERIAL_Z = 2.0  # the standard errors of serial correlation that make rows the steps of a curve
SERIAL_Z_IF_UNLABELLED = 3.0  # the same where replicates are matched by their order alone
SERIAL_Z_OF_ONE_RUN = 1.3  # the same for one run, where the test is weak and a miss is costly
MIN_STEPS_OF_ONE_RUN = 12  # fewer cannot show serial correlation
FEW_RUNS_CAUTION = 1.0  # the covariance of R runs is widened by 1 + this/R
ONE_RUN_SPREAD = 10  # one random run violates a stated constant if it is this many times beyond it
ONE_RUN_MARGIN = 2  # and confirms it if it is never beyond, and averages this many times within
# So many single rows may be one run, if their log ratio has a median second difference this large.
SCATTERED_STEPS = {6: 0.4, 10: 0.03, 24: 0.0}
SCATTERED_SHARE = 0.1  # a bound with this share of them on each side may be their mean
STANDS_OUT = 3  # fewer beyond it decide if the worst is this many second differences beyond
MIN_EVEN_STEPS = 8  # so many evenly spaced steps are a run, unless their residuals alternate
MEMORIES = (0.5, 1.5, 6.0)  # correlation lengths of a run, in the log of its step
WHITE_SHARES = (0.01, 0.3, 0.8)  # of the increments' variance, from noise with no memory
LARGEST_CHANGE = 14  # times the median square; one Gaussian in a hundred is larger
WANDERING_SLOPES = 4  # about how much more the slope of a run varies than independent steps imply
WINDOWS = 8  # of equal length on the scale of the step
# Shares of alpha for the tests of whole runs, of windows and of single steps.
WHOLE, BY_WINDOW, BY_STEP = 0.7, 0.2, 0.1

# Rare events and heavy tails.
RARE_SHARE = 0.25  # events are rare where at most this share of the trials is positive
EVENTS_NEEDED = 10  # a setting needs the trials in which a tight bound would give this many
ZEROS_FOR_NEVER = 30  # fewer zeros in a row, or fewer events missed, may be bad luck
HEAVY_INDEX = 0.6  # Hill's estimate; the variance is infinite from 0.5 on, and the mean from 1
HEAVY_VARIANCE = 4  # the squared coefficient of variation; that of a squared Gaussian is 2
MOST_UNSEEN = 50  # times the largest value seen: the mean of a value that was not
TRIALS_A_TAIL_VALUE = 8  # Hill's estimate takes one value in this many, and shrinks with fewer
SIZE_ERRORS = 2  # standard errors by which an unseen event may exceed the law of those seen
MOST_EXTRAPOLATED = 100  # the size of unseen events stays within this factor of those seen
STRAY_ZEROS = 0.5  # a smaller share of zeros is part of the noise, not a fading measurement

# Scales.
GEOMETRIC_BEND = 1.5  # how much steeper the bound is at x than at x/2; 2 if geometric, 1 if a power
GEOMETRIC_SPAN = (math.log(10), math.log(1e12))  # the least and most that such a range counts for
USUAL_SPAN = math.log(1e4)  # over a longer geometric range, the thresholds of slope shrink with it
POLE_REACH = 0.15  # how near a pole the levels must come, as a share of its distance from zero

# Rounding floors, as shares of 1, or of the largest value of a geometric iteration if larger.
DOUBLE_FLOOR = 1e-12  # values that stall below this have met the rounding of double precision
DOUBLE_FLOOR_IF_NOISY = 1e-14  # the same for independent trials, which can hide a real floor
COARSE_FLOOR = 3e-6  # so have values that stick or turn back below this, as in single precision
FALL_TO_FLOOR = 300  # values that never fell this far have met no floor
FALL_TO_CANCELLATION = 30  # the same for values that turn back, as a finite difference does
MOST_DERIVATIVES = 4  # rounding grows like 1/h^k in a difference for the k-th derivative
REPEATED_SHARE = 0.1  # of the values on a floor; printing noise to three digits repeats fewer
FLOOR_MARGIN = 100  # rounding spoils the slopes of values up to this many times the floor
ROUNDING_ALLOWANCE = 4  # times the floor: how far a value may pass a stated constant
FINE_CHANGE = 2e-3  # data that resolve so small a share of a floor are not limited by rounding
STALLED, STALLED_IF_GEOMETRIC = 0.25, 0.9  # of the earlier rate of fall
TURNED_BACK = 5  # times the floor: the error of a finite difference grows again as h shrinks
STILL_HELD = 1.1  # times the ratio before the floor
