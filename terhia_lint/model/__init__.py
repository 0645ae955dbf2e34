"""What the books decide: tables and entries, read once into entities and facts."""
