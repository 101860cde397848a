"""From filled templates to finished faces."""
