"""The one turn loop: deadlines, cancellation, retry, redaction and the single terminal event."""
