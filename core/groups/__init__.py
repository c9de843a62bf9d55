"""What is done with a group: its class list, tables, paper sheets and erasing."""
