"""The rules that turn estimates and trends into a verdict."""
