"""Finding the messages to translate, checking their translations, and compiling them."""
