"""The host's panel for devices and the projector, in either game's tab."""
