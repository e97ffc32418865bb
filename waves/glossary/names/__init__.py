"""Which names are one person's: code proposes pairs, and a model only confirms or rejects them."""
