"""Games that are learned by self-play."""
