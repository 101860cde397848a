"""How strong each card is, and at what cost it would be even."""
