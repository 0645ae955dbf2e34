"""A consistency checker and compiler for rulebooks written in Markdown."""

__version__ = "0.1.0"
