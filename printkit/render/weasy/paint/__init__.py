"""What printkit draws itself: pictures, colours, shadows, outlines and clipped shapes."""
