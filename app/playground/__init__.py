"""Any algorithm on any data: built in, drawn or uploaded."""
