"""What neural models share: their vocabulary, batches, training loop and beam search."""
