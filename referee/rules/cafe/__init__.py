"""The rules of a café's prize: which card a go gets, who holds a place, and who may try the PIN."""
