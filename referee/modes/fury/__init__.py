"""A game of Fury with no screen: the rules, the watched table and the log, joined."""
