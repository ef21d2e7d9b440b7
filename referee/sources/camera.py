"""A camera on this computer. After an unplug it is that camera which comes back, and never another."""

import math

import numpy as np

from referee.arrays import Image
from referee.language import tr
from referee.sources import devices, live
from referee.sources.capture import next_image
from referee.sources.devices import Device, Progress
from referee.sources.framing import is_same_view, sketch
from referee.sources.live import FetchedSource
from referee.sources.settling import Settling, brightness

_FROZEN_AFTER = 0.25  # of the time after which a camera is lost
_SAME_LIGHT = 0.35
_REST_FROM_STRANGER = 4  # tries; each one lights the other camera's lamp


def _is_repeat(image: Image, previous: Image | None) -> bool:
    """A working sensor never gives the same picture twice. A sparse sample settles nearly every case."""
    if previous is None:
        return False
    return np.array_equal(image[::37, ::37], previous[::37, ::37]) and np.array_equal(image, previous)


class CameraSource(FetchedSource[Device]):
    """Some drivers repeat an unplugged camera's last frame. So does a virtual camera of a still table.

    Only the second can be opened again at once and still repeat, and from then on its repeats count.
    """

    def __init__(self, number: int, progress: Progress) -> None:
        device = devices.open_camera(number, progress)
        self._number, self._backend = number, device.backend
        names = devices.camera_names(device.backend)
        self._listed_as = names.get(number)
        namesakes = self._namesakes(names)
        self._place = (namesakes.index(number), len(namesakes)) if namesakes else None
        self._previous: Image | None = None
        self._has_frozen = self._is_virtual = False
        super().__init__(self._listed_as or f"Camera {number}", device)

    @property
    def title(self) -> str:
        return self._listed_as or tr("Camera {number}", number=self._number)

    def _namesakes(self, names: dict[int, str]) -> list[int]:
        return [number for number, name in names.items() if name == self._listed_as]

    def _present_number(self) -> int | None:
        """Numbers shift as cameras come and go. Of two with one name, both must be there to tell which."""
        if self._place is None:
            return self._number
        (index, count), namesakes = self._place, self._namesakes(devices.camera_names(self._backend))
        return namesakes[index] if len(namesakes) == count else None

    def _reconnect(self) -> Device | None:
        number = self._present_number()
        device = None if number is None else devices.connect_camera(number, backends=(self._backend,))
        if device and self._place is None and not self._sees_the_table(device):
            device.close()
            device = None
            self._stop.wait(_REST_FROM_STRANGER * live.RETRY_EVERY)
        self._has_frozen = self._has_frozen and device is not None
        return device

    def _sees_the_table(self, device: Device) -> bool:
        """Where the system names no cameras, only the view tells this one from the laptop's own."""
        if self._previous is None:
            return True
        if (image := devices.settled_image(device)) is None:
            return False
        is_lit_alike = math.isclose(brightness(image), brightness(self._previous), rel_tol=_SAME_LIGHT)
        return is_lit_alike and is_same_view(sketch(self._previous), sketch(image))

    def _follow(self, link: Device) -> None:
        opened_at = changed_at = read_at = self.now()
        suspect_until = opened_at + self.lost_after if self._has_frozen else -math.inf
        if not self._has_frozen:
            self._settling = Settling()
        self._has_frozen = False
        while not self._stop.is_set() and self.now() - read_at < self.lost_after:
            if (image := next_image(link.capture)) is None:
                self._stop.wait(0.01)
                continue
            read_at = self.now()
            if not _is_repeat(image, self._previous):
                self._previous, changed_at = image, read_at
            elif self._is_virtual or read_at < suspect_until:
                self._is_virtual = True
                if read_at - changed_at > self.lost_after:
                    if self._present_number() is None:
                        return
                    changed_at = read_at
            elif read_at - changed_at > _FROZEN_AFTER * self.lost_after:
                self._has_frozen, self._heard_at = True, read_at
                return
            else:
                self._stop.wait(0.01)
                continue
            self._offer(image, read_at)
