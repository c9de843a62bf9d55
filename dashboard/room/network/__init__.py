"""The port that faces the network, its addresses, and what may stand in its way."""
