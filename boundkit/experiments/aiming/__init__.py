"""After the declared sweep, measure where the bound could fail. docs/aiming.md has the method."""
