"""What each file in a language's folder may hold. The folders are in config/languages."""
