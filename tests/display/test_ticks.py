import pytest
from matplotlib.figure import Figure

from boundkit.display.ticks import mark_log_axes


def labels(low, high):
    panel = Figure().add_subplot(yscale="log", ylim=(low, high))
    mark_log_axes(panel)
    return [panel.yaxis.get_major_formatter()(tick) for tick in panel.get_yticks()]


@pytest.mark.parametrize(
    ("low", "high"), [(1e-300, 1e300), (0.5, 2000), (3.9e-6, 7.4e-6), (0.9999, 1.0002), (8, 30)]
)
def test_any_range_gets_a_few_distinct_labels(low, high):
    shown = labels(low, high)
    assert 2 <= len(set(shown)) == len(shown) <= 7


def test_small_numbers_are_written_with_powers_of_ten():
    assert labels(0.9e-6, 1.1e-5) == ["10⁻⁶", "3×10⁻⁶", "10⁻⁵"]
