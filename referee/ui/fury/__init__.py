"""The screens of Tangram Fury."""
