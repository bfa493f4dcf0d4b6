"""The course's notebooks, and the copy of them in a user's folder."""
