"""What the Responses adapter and the bridge share: tools and opaque reasoning."""
