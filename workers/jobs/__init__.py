"""One job, from its claim to its recorded result."""
