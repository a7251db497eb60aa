"""Another wire's reasoning state, carried in a Responses `encrypted_content`. No real provider may be sent one."""

ENVELOPE_PREFIX = "ocxr1:"


def is_envelope(encrypted_content: object) -> bool:
    return isinstance(encrypted_content, str) and encrypted_content.startswith(ENVELOPE_PREFIX)
