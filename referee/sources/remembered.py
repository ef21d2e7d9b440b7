"""The camera that was chosen last time."""

from dataclasses import dataclass

from referee.errors import CameraError
from referee.language import tr
from referee.settings import Settings
from referee.sources import devices
from referee.sources.devices import Progress
from referee.sources.opening import open_source
from referee.sources.phone.source import PHONE, PhoneSource
from referee.sources.source import Source

SECTION = "camera"


@dataclass(frozen=True)
class LastCamera:
    """`name` is that of the camera which had `number` when it was chosen."""

    number: str = ""
    name: str = ""


def _name_of(camera: str) -> str:
    return {str(number): name for number, name in devices.camera_names().items()}.get(camera, "")


def last_stream(settings: Settings) -> str:
    """Its password goes when another camera is chosen."""
    return settings.preferences.camera if settings.preferences.has_network_camera else ""


def is_remembered(settings: Settings, camera: str) -> bool:
    """Whether this is the camera of last time, under whatever number."""
    try:
        return camera == _present_camera(settings)
    except CameraError:
        return False


def usual_flip(settings: Settings, source: Source) -> bool:
    """For a source named on the command line. A flip that was saved for a webcam must not mirror a phone."""
    preferences = settings.preferences
    is_for_another = isinstance(source, PhoneSource) and preferences.camera != PHONE
    return preferences.mirrored and source.is_live and not is_for_another


def open_named(settings: Settings, text: str, progress: Progress = lambda _: None) -> Source:
    source = open_source(text, progress=progress)
    source.mirrored = usual_flip(settings, source)
    return source


def remember(settings: Settings, camera: str, mirrored: bool) -> None:
    name = _name_of(camera)
    try:
        settings.prefer(camera=camera, mirrored=mirrored)
    finally:
        settings.write(SECTION, LastCamera(camera if name else "", name))


def _present_camera(settings: Settings) -> str:
    camera, last = settings.preferences.camera, settings.read(SECTION, LastCamera())
    if camera != last.number or _name_of(camera) == last.name:
        return camera
    for number, name in devices.camera_names().items():
        if name == last.name:
            return str(number)
    raise CameraError(tr("The camera '{name}' is not there. Plug it in, or choose another.", name=last.name))


def open_remembered(settings: Settings, progress: Progress = lambda _: None) -> Source:
    """By its name where the system tells names, since its number may have passed to another camera."""
    return open_source(_present_camera(settings), settings.preferences.mirrored, progress=progress)
