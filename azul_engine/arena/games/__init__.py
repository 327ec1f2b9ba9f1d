"""Playing the games: their conditions, their order and the referee."""
