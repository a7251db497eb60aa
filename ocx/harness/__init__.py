"""Records traffic, replays it with faults over real sockets, and judges a subject from outside."""
