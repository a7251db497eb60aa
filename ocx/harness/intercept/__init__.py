"""The client's side of catching traffic: leading a program's connections to a loopback port, with no change to it."""
