"""Checks on the referee itself: the install, its speed, and how far it can be trusted."""
