"""What the table asks, and the words of each option."""
