"""The race on screen: choosing a rival, racing, the result, the review and the demo."""
