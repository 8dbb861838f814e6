"""The prompt: what is asked, what is on offer, and what each option brings."""
