"""What Catch My Feeling is played with: cards, dials and their pictures."""
