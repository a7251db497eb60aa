"""What every adapter promises: requests, events, errors, config and registration. No I/O."""
