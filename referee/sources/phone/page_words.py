"""What the phone's page says, by the names that page.html and page.js use."""

from referee.language import later

WORDS = {
    "title": later("Tangram Referee camera"),
    "allow": later("Allow the camera when the phone asks."),
    "start": later("Start the camera"),
    "lens": later("Lens"),
    "prop": later("Prop it up, looking down at the table"),
    "keepOpen": later(
        "Keep this page open, and plug the phone in for a long game. The picture goes only to your computer."
    ),
    "refusedInSafari": later(
        "The camera was refused. Tap the icon at the left of the address, then Website Settings, "
        "Camera, Allow. Then tap below."
    ),
    "refusedInChrome": later(
        "The camera was refused. Tap the icon at the left of the address, then Permissions, and "
        "allow the camera. Then tap below."
    ),
    "noCamera": later("This browser finds no camera."),
    "inUse": later("Another app is using the camera. Close it, then tap below."),
    "waiting": later("Waiting for the computer"),
    "waitingAdvice": later(
        "Keep this page open: it connects by itself. If the computer shows a code, scan it again."
    ),
    "resting": later("Connected, and resting. No picture is sent until a game needs one."),
    "stalled": later("No picture is reaching the computer."),
    "slow": later("The Wi-Fi is too slow for the sharpest picture. Move nearer to the router."),
    "oldCode": later("This code is no longer good. Scan the code on the computer's screen again."),
    "taken": later("Another phone is the camera. To use this one, close the page on that phone."),
    "sending": later("Sending to the computer"),
    "maySleep": later(
        "The screen may go to sleep. Tap this page; if this note stays, turn off the phone's "
        "screen lock timer."
    ),
    "stopped": later("The camera has stopped."),
    "connecting": later("Connecting…"),
    "didNotStart": later("The camera did not start. Tap below, or open this page in Safari or Chrome."),
    "paused": later("The camera has paused."),
}
