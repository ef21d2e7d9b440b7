"""The screens of a tournament night."""
