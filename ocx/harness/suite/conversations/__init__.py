"""The conversations that test how a request is built.

`histories`, `schemas` and `settings` list the kinds of untidiness that real callers have. `listed` makes one small
case of each, so that a finding names one cause, and `generated` composes them.
"""
