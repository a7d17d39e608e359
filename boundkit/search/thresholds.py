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
