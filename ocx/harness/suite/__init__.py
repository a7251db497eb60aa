"""The machinery behind `conformance/`: rules, their cases, and the pytest plugin that runs them."""
