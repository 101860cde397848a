"""From finished faces to paper and screen: sheets, booklet, box and exports. Knows no game."""
