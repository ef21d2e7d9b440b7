"""The faults that a user can put right. Each message is one line that names the cause and the cure."""


class RefereeError(Exception):
    """Base of every error that is shown to the user without a traceback."""


class CardError(RefereeError):
    """A card or deck is unknown, unreadable or not seven legal pieces."""


class PictureError(RefereeError):
    """A picture or video is unreadable, or a region lies off it."""


class CameraError(RefereeError):
    """A camera or stream cannot be opened."""


class StorageError(RefereeError):
    """Records, settings or an output file cannot be read or written."""


class DisplayError(RefereeError):
    """There is no screen to open a window on."""
