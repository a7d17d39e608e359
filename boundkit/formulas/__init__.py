"""One tree for formulas: `reading` builds it, and each arithmetic evaluates it."""
