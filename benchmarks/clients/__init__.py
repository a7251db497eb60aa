"""The contenders. Each has `connect`, which returns a job's turn and leaves its clean-up on the stack."""
