"""The spaCy front end."""
