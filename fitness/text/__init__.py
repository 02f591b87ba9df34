"""Reading text: its tokens, numbers and values, and what a reply does."""
