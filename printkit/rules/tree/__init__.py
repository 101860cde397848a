"""What the rules mean, with every name, pronoun and default resolved."""
