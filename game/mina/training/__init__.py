"""Making the weights: self-play, and learning from it. Serving needs none of this."""
