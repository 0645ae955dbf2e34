"""Bytes become sections, paragraphs, tables and cells, each with an exact span."""
