"""The system's own message box, for when too little works to open the program's window."""

import textwrap

import pygame


def show_system_box(message: str) -> None:
    # X11's box does not wrap its lines.
    pygame.display.message_box("Tangram Referee", textwrap.fill(message, 80), message_type="error")
