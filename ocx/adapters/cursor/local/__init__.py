"""The three opt-ins, which let Cursor act on this machine. Only the config enables them, never a prompt."""
