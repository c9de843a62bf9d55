"""The room: the join page and the pupils' devices."""
