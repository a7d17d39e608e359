"""What is asserted, and which checks are declared. Nothing here runs a check."""
