"""A sample and a bound in, a verdict out."""
