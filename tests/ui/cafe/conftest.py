from datetime import datetime

import pytest


@pytest.fixture(autouse=True)
def one_day(app):
    """The card of the day would otherwise change with the day on which the tests run."""
    app.hall.clock = datetime(2027, 2, 13, 12).timestamp
