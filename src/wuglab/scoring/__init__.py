"""What several studies share: families, folds, cross-validation and ι."""
