"""Printed cards, pictures and drawings to cards."""
