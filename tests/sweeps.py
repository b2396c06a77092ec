"""Property tests that take seconds: a quarter of the examples runs by default, and all if slow."""

import pytest
from hypothesis import given, settings


def sweep(examples, *strategies):
    """As `given`, for a test that takes no fixture."""
    sizes = [examples // 4, pytest.param(examples, marks=pytest.mark.slow)]

    def decorate(check):
        @pytest.mark.parametrize("size", sizes)
        def test(size):
            settings(max_examples=size)(given(*strategies)(check))()

        return test

    return decorate
