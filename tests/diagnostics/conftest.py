from tests.sources.conftest import plugged

__all__ = ["plugged"]
