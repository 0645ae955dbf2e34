"""The language server: the model and its findings, put in the words of the Language Server Protocol."""
