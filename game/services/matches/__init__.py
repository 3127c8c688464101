"""Starting, playing and ending matches. Rooms and daily deals join in by `game.signals`."""
