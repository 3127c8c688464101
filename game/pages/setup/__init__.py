"""Getting to a table and away from it: home, a new match, joining, leaving and rematches."""
