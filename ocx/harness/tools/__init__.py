"""What the commands do with cassettes, beside recording and replaying them."""
