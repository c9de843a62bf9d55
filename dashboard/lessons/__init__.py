"""The unit: choosing a lesson, leading through it, and printing it."""
