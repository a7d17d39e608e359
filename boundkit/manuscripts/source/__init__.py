"""From LaTeX files to passages of words and formulas. Nothing in them is ever run."""
