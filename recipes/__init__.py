"""Recipes that build the bundled models from pinned public sources."""
