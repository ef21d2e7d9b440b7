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
    "refused": later(
        "The camera was refused. Allow it in the browser's settings for this page, then tap below."
    ),
    "noCamera": later("This browser finds no camera."),
    "inUse": later("Another app is using the camera. Close it, then tap below."),
    "looking": later(
        "Looking for the computer. Is the game open, and are both on the same Wi-Fi? If so, reload this page."
    ),
    "oldCode": later("This code is no longer good. Scan the code on the computer's screen again."),
    "taken": later(
        "Another phone is the camera. To use this one, close the page on that phone and agree on "
        "the computer."
    ),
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
