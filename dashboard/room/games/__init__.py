"""One module a game, found by the game's `name`. Each offers `RENDERER`."""
