"""A message that needs nothing but pygame, for when too little works to open the program's own window.

SDL has a message box, but on Linux it fails or shows nothing unless the system has certain fonts or programs.
"""

import pygame

from referee.ui import theme

_WIDTH, _MARGIN = 800, 40


def show_bare_message(message: str) -> None:
    """Returns once the window is closed."""
    pygame.display.init()
    pygame.font.init()
    words = pygame.Font(None, 32).render(message, True, theme.WHITE, wraplength=_WIDTH)
    window = pygame.Window("Tangram Referee", words.get_rect().inflate(2 * _MARGIN, 2 * _MARGIN).size)
    event = pygame.Event(pygame.WINDOWEXPOSED)
    while event.type not in (pygame.QUIT, pygame.WINDOWCLOSE):
        window.get_surface().fill(theme.NIGHT)
        window.get_surface().blit(words, (_MARGIN, _MARGIN))
        window.flip()
        event = pygame.event.wait()
    window.destroy()
