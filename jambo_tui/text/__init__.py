"""Text for every interface: narration, card texts, the rules and the lessons."""
