"""How good a made-up form sounds to a speaker: the scores that `rate` combines."""
