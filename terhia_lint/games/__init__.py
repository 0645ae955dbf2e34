"""The built-in games. Only these packages know one, its words included."""
