"""The screen kit. A screen describes itself afresh each frame as a tree of parts, which size to their text.

Every part takes `width` and `height`, and `grow`: its share of a row's or a column's spare room.
"""

from referee.ui.kit.controls import (
    Button,
    Chooser,
    IconButton,
    Keycap,
    Pages,
    Pressable,
    buttons,
    counting_down,
    setting,
    tabs,
    tile,
)
from referee.ui.kit.leaves import Bar, Clock, Drawn, Icon, Space, Text, Title, Token, Words
from referee.ui.kit.stacks import Child, Column, Grid, Layers, Panel, Part, Row, aligned

__all__ = [
    "Bar",
    "Button",
    "Child",
    "Chooser",
    "Clock",
    "Column",
    "Drawn",
    "Grid",
    "Icon",
    "IconButton",
    "Keycap",
    "Layers",
    "Pages",
    "Panel",
    "Part",
    "Pressable",
    "Row",
    "Space",
    "Text",
    "Title",
    "Token",
    "Words",
    "aligned",
    "buttons",
    "counting_down",
    "setting",
    "tabs",
    "tile",
]
