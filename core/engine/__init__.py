"""What both games stand on: the shape of rules, audiences, refusals and people's names."""
