"""A phone's browser as the camera: the page, the server that takes its frames, and the pairing."""
