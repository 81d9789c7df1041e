"""Maintainers' tools. Run them through make."""
