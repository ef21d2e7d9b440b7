"""From a picture to a Scene."""
