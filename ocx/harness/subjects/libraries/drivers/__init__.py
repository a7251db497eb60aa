"""The drivers of Python libraries. They run on Python 3.10 and later, and import nothing from ocx.

A driver is an ordinary caller of its library. It translates a request into the library's terms, and reports what the
library hands back. It checks, mends and redacts nothing, so that each finding is the library's own.
"""
