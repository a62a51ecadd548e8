"""The race without a screen: scoring, racers, rivals, medals and the review."""
