"""A stand-in for cv2.VideoCapture that misbehaves as real cameras are reported to."""

import time

import cv2
import numpy as np

YUYV, MJPG = cv2.VideoWriter.fourcc(*"YUYV"), cv2.VideoWriter.fourcc(*"MJPG")


def picture(level=120, count=0):
    """Bright at the left, so that a flip shows. The last pixel counts frames, as noise would differ."""
    image = np.full((48, 64, 3), level, np.uint8)
    image[:, :8] = 240
    image[-1, -1] = (count % 256, count // 256, 0)
    return image


def face_picture(level=120, count=0):
    image = picture(level, count)
    image[:-1] = np.linspace(20, 230, 47)[:, None, None]
    return image


def count_of(image):
    return int(image[-1, -1, 0]) + 256 * int(image[-1, -1, 1])


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return result


class FakeCamera:
    """Once unplugged it cannot be opened, and an open capture goes on with `after_unplugging`."""

    def __init__(self, levels=(), backends=None, after_unplugging="repeats", is_virtual=False, view=picture):
        self.view = view
        self.levels, self.backends = levels, backends
        self.after_unplugging, self.is_virtual = after_unplugging, is_virtual
        self.settings = {
            cv2.CAP_PROP_FOURCC: YUYV,
            cv2.CAP_PROP_FRAME_WIDTH: 640,
            cv2.CAP_PROP_FRAME_HEIGHT: 480,
        }
        self.plugged_in = True
        self.works_as_mjpg = True
        self.count = 0
        self.captures = []

    def open(self, backend):
        self.captures.append(FakeCapture(self, self.plugged_in and backend in (self.backends or [backend])))
        return self.captures[-1]

    @property
    def is_free(self):
        return not any(capture.is_open for capture in self.captures)


class FakeCapture:
    def __init__(self, camera, is_open):
        self.camera, self.is_open = camera, is_open
        self.is_dead = False

    def isOpened(self):
        return self.is_open

    def read(self):
        time.sleep(0.003)
        camera = self.camera
        self.is_dead = self.is_dead or not camera.plugged_in
        if self.is_dead and camera.after_unplugging == "raises":
            raise cv2.error("the device is gone")
        fails = self.is_dead and camera.after_unplugging == "fails"
        if fails or not (camera.works_as_mjpg or camera.settings[cv2.CAP_PROP_FOURCC] != MJPG):
            return False, None
        camera.count += not (self.is_dead or camera.is_virtual)
        level = camera.levels[camera.count] if camera.count < len(camera.levels) else 120
        return True, camera.view(level, camera.count)

    def get(self, setting):
        return self.camera.settings.get(setting, -1)

    def set(self, setting, value):
        self.camera.settings[setting] = value
        return True

    def release(self):
        self.is_open = False
