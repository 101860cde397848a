"""Running sums and confidence intervals."""
