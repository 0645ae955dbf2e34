"""What a number is about: the dimensions, their members, and where they are named."""
