"""The only package that knows *Terhia: Heroes*."""
