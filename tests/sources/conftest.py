import pytest

from referee.sources import devices, live, settling
from tests.sources.fake_camera import FakeCamera, FakeCapture


@pytest.fixture
def plugged(monkeypatch, tmp_path):
    """Fake cameras by number or address. Nothing real is opened, and every wait is short."""
    cameras = {}

    def open_capture(target, backend, *settings):
        return cameras[target].open(backend) if target in cameras else FakeCapture(FakeCamera(), False)

    monkeypatch.setattr(devices, "open_capture", open_capture)
    monkeypatch.setattr(devices, "_LINUX_DEVICES", tmp_path / "video4linux")
    monkeypatch.setattr(devices, "_SYSTEM", "linux")
    monkeypatch.setattr(live, "LOST_AFTER", 0.3)
    monkeypatch.setattr(live, "RETRY_EVERY", 0.01)
    monkeypatch.setattr(settling, "_STEADY_SECONDS", 0.03)
    return cameras
