"""The pictures: cards composed from the kit in `data/art`, mood faces and playing cards."""
