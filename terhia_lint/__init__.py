"""A consistency checker and compiler for rulebooks written in Markdown.

Its Python API is `terhia_lint.api`.
"""

__version__ = "0.1.0"
