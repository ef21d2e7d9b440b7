"""A tournament: who meets whom, who goes on, and which card a heat gets."""
