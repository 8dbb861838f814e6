"""All that is said without a screen: narration, card texts, the rules and the lessons."""
