"""From a declared experiment to a sample: which points, how many trials, how many rounds."""
