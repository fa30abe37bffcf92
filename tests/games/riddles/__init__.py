"""A tiny game that the product does not know: a reader sees a word, and the others guess it."""
