"""A linguist's whole study of one word list."""
