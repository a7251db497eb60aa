"""Which recorded exchange answers a request, and why none does. `matcher` is the way in."""
