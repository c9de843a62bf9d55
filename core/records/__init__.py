"""What is done with the records of all games: reading back, exporting, backing up, erasing."""
