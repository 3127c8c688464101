import pytest

from tests.clock import at


@pytest.fixture(autouse=True)
def _a_morning_in_march():
    with at("2027-03-10T09:00"):
        yield
