"""The rules of Tangram Fury. A game is its table of players and its list of events."""
