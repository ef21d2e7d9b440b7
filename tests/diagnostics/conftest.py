from tests.remembered_looks import remembered_looks
from tests.sources.conftest import plugged

__all__ = ["plugged", "remembered_looks"]
