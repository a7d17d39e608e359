"""A symbol that Python reserves, above all λ, is spelt `lambda_` in a function's arguments."""

from keyword import iskeyword


def parameter_name(argument: str) -> str:
    return argument[:-1] if argument.endswith("_") and iskeyword(argument[:-1]) else argument


def argument_name(parameter: str) -> str:
    return f"{parameter}_" if iskeyword(parameter) else parameter
