"""The Cursor wire: an agent conversation in Connect frames."""
