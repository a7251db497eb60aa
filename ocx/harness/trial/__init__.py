"""One cassette played to one subject, and the checks on what was seen."""
