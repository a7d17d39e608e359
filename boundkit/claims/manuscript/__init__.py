"""The audit of a manuscript: its lines, the claims that its comments name, and its report."""
