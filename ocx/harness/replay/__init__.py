"""Serving cassettes to any client: by what a request means, with faults on demand, and never the network."""
