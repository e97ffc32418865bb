"""The user's files on disk: reading them within limits, and writing without loss."""
