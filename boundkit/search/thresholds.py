"""Every threshold that a search's verdict depends on, with its reason."""

# The test of growth (growth.py). D is the distance over which the ratio grows by a factor e.
LEAST_MEMBERS = 4  # fewer cannot show whether growth slows
LEAST_RISE = 3.0  # a smaller factor is no more than a poor constant
LEAST_SPAN = 1.2  # decades: four doublings of a size
STEEP_RISE = 1e3  # a family that rises by this factor may be shorter
STEADY_EXPONENT = 0.9  # of a power: the last exponent, as a share of the earlier ones
STEADY_GAIN = 0.95  # of a ratio that is still rising: the last gain, as a share of the one before
NO_BEND = 0.02  # in D; log(t)/t^ε bends by 2ε log(t)
FADING = 0.7  # a bend that shrinks by this factor in each window comes from lower-order terms
FADING_BEND = 0.25  # the most that such a bend may be; a ratio such as 1 - 1/log(t) bends by 1
ACCELERATING = 1.05  # D's increments grow by this factor on the way to a ceiling
REGULAR = 2.0  # and two such factors agree this closely, which noise seldom does
CLEAR_OF_ERROR = 10.0  # an effect counts once it is this many times the error
FLOAT_ERROR = 1e-12  # of a ratio that was computed without cancellation

# Families along curves (family_curves.py, families.py). Positions are in decades.
CURVE_SPAN = 6.0  # a curve is cheap to follow, so more is asked of it than of a size
CURVE_ERROR = 1e-5  # the noise in the log ratio at which a curve is no longer trusted
CURVE_STABILITY = 0.99  # the share of a member's ratio that must survive perturbation
LATEST_START = 3.0  # a curve with no positive ratio by here is given up
PROMISING_RISE = 2.0  # between two first looks along a curve, for it to be followed
ABOVE_USUAL = 2.0  # a family that ends below this many usual ratios only climbed out of a trough
FAR_ABOVE_USUAL = 20.0  # such a record is worth following beyond the budget
SMALL_ENTRY = 0.02  # an entry below this may be on its way to zero
NEAR_LIMIT = 0.01  # a magnitude this close to its limit may be on its way there
CEILING_BAND = (1 / 1.001, 1.5)  # ratios beyond the trusted ones that stay in it show a ceiling
LARGEST_RATIO = 1e300  # beyond it the ratio itself is about to overflow
VANISHING_RIGHT = 1e-12  # of the sides' typical size: the ratio there may be 0/0
INFINITE_REGION = 0.1  # a side that stays infinite under a move of this size is not at a pole

# Families in a size (family_sizes.py).
SIZE_GAIN = 0.01  # a doubling that adds less to an optimised ratio ends the family
EXACT_SIZE_GAIN = 1e-3  # the same where there is nothing to optimise
QUICKENING = 1e-6  # the least change of exponent that is not rounding
ALWAYS_TRIED = 8  # the smallest sizes are often special, so doubling goes at least this far
WIDE_RANGE = 16  # random draws leave gaps in a range of more sizes than this
LARGEST_SIZE = 2**30  # its square is still a NumPy integer
MOST_COORDINATES = 8000  # of a family's members, and of a draw that seeks the hypotheses
MOST_IN_A_WITNESS = 100_000  # coordinates, where a size may yet break a stated constant
SLOT_COST = 30  # each group of coordinates takes about as long as this many more
SLOWEST_OPTIMISED = 0.03  # CPU seconds of one evaluation, at a size that takes hundreds
SLOWEST_SINGLE = 0.2  # and at a size that takes three
SLOWDOWN = 20.0  # sides that are slow from the start may become this much slower
SIZE_MARGIN = 1.1  # a member's ratio must survive rounding to within this factor

# Families along ridges (family_ridges.py). Sensitivity is d log(ratio) / d coordinates.
FIRM_SENSITIVITY = 1e10  # up to here a ratio has digits to spare
EXHAUSTED_SENSITIVITY = 1e13  # here it has about two left
NOISE_SENSITIVITY = 2e14  # and here none
RIDGE_GAIN = 1.5  # a step counts once the ratio has grown by this factor
RIDGE_ERROR = 1.0  # in the log ratio at a given sensitivity, which is itself estimated
RIDGE_PATIENCE = 16  # steps without such a gain; each gain earns two more

# Telling an excess from rounding (rounding.py, problem.py, orders.py).
PERTURBATION = 1e-12
CAREFUL_SAMPLES = 16
SAFETY = 10.0  # how many times its observed change a side's rounding error may be
CANCELLED = 1e-14  # of the sides' typical size: what a cancellation leaves behind
ZERO_RIGHT = 1e-15  # of the left side: a right side this small may be zero
NEGATIVE_RIGHT = 1e-12  # of the left side: one this far below zero is called negative
IMAGINARY = 1e-7  # of the real part: an imaginary part this small is rounding
JUMPY = 1e-6  # sides that a perturbation moves by this share may be counting something
LEAST_COUNT = 1e-3  # a count is not smaller, and is unchanged by a rescaling of this size
TAME = 1e3  # a jump within this factor of an ordinary point belongs to the function
JUMP_SHARE = 10.0  # the excess must be this many times any other jump on the way to it
NOISE_SHARE = 30.0  # and this many times the noise where it arises
QUIET = 1e-6  # of the excess: noise that needs no explaining
LOUD = 1e-2  # noise above this is a kink, and sets no standard for the rest of the way
WIDEST_TOOTH = 0.05  # of a sawtooth made by rounding, in the log of the magnitudes
EIGENVALUE_ERROR = 4e-15  # of a matrix's norm, for each of its rows
SINGULAR_RATIO = 1e10  # above it, an eigenvalue that is zero to rounding is taken for zero
FIRM_FORM = 1e-6  # of a matrix's norm: a quadratic form that is surely positive

# Records (explore.py, climb.py).
BETTER = 1e-9  # in the log ratio: a smaller gain is no new record
NEGLIGIBLE_GAIN = 1e-6  # a record this close to the last needs no test of its own
SLIGHT_GAIN = 1e-4  # and one this close is tested at a slightly lower level
SLIGHT_MARGIN = 1.01
MARGIN = 3.0  # a large ratio must survive rounding to within this factor
HIGHEST_LEVEL = 1e30  # at which a record is tested
SUSPECT_LEAD = 1e-3  # a draw this far above the record, yet not accepted, is likely rounding

# Witnesses and verdicts (evidence.py, conclusion.py, properties.py).
PLAIN_EXCESS = 1.05  # shrinking keeps this factor over the constant, or a quarter of the excess
AS_GOOD_AS_INFINITE = 1e8  # the ratio that a vanishing right side must keep under perturbation
PLAIN_LEFT = 1e-4  # shrinking keeps the left side above this over a zero right side
SHOWN_RISE = 1e3  # the member of a curve that is shown has grown this much
SHOWN_SIZE_RISE = 4.0  # and that of a size, whose members soon become too long to print
ROUNDING_RATIO = 1e13  # an exact ratio above this is a zero right side in floats
CONFIRMED = 0.9  # the share of a member's ratio that an exact recheck must find
BLURRED = 1.01  # a record of which rounding may explain this factor
BLURRED_RISE = 1e4  # after rising this much, may have been stopped by rounding alone
TOLERATED_FAILURES = 0.02  # of the generic draws: more failures are not just singular inputs
LEAST_USABLE = 0.1  # of all draws
FLAT_PLOT = 1.25  # a search whose record rose by less has nothing to show in a plot
