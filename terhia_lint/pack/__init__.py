"""The rules pack, its diff and its exports."""
