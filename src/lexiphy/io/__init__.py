"""Word lists, matrices and trees, to and from files of any format."""
