"""The room: the join page, the pupils' devices and the projector."""
