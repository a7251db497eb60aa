"""Recording: a proxy that passes traffic on, and the file that it fills."""
