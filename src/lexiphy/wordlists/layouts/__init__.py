"""Finding where a table keeps its names, glosses, words and labels."""
