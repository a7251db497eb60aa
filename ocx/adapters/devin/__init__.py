"""The Devin wire: a chat request and its answer in Connect frames."""
