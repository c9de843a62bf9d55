"""The rules of Rat-a-Tat Cat: cards, a round at the table, the score sheet and the match."""
