"""Other wordings of a card's text, for where its own will not do."""

# For a card too small for its text. Each fits two rows of ten columns.
CARD_GISTS = {
    "stand": "3 more spaces",
    "guard": "stops an animal",
    "rain-maker": "takes a ware card",
    "shaman": "changes your wares",
    "psychic": "best of 6 cards",
    "tribal-elder": "fill or cut a hand",
    "wise-man": "prices 2 better",
    "portuguese": "2 gold for each ware",
    "basket-maker": "2 wares for 2 gold",
    "traveling-merchant": "auctions 2 wares",
    "arabian-merchant": "auctions 3 cards",
    "dancer": "sells any 3 wares",
    "carrier": "2 wares or 2 cards",
    "drummer": "fetches a utility",
    "crocodile": "eats a utility",
    "parrot": "steals a ware",
    "hyena": "swaps a card",
    "snake": "1 utility each",
    "elephant": "drafts all wares",
    "ape": "drafts all cards",
    "lion": "drafts utilities",
    "cheetah": "2 gold or 2 cards",
    "well": "a card for 1 gold",
    "drums": "a card for a ware",
    "throne": "swaps a ware",
    "boat": "a ware for a card",
    "scale": "a card each",
    "mask": "takes top discard",
    "supplies": "finds a ware card",
    "kettle": "redraws 1-2 cards",
    "leopard-statue": "a ware for 2 gold",
    "weapons": "2 gold for a card",
}

# For the player against whom an animal is played.
AGAINST_YOU = {
    "crocodile": "They take one of your utilities, may use it once, and discard it.",
    "parrot": "They take one of your wares.",
    "hyena": "They see your hand, take a card from it, and give you one.",
    "snake": "Each player keeps one utility and discards the others.",
    "elephant": "All wares are pooled, and you take turns to pick one. They pick first.",
    "ape": "Both hands are pooled, and you take turns to pick a card. They pick first.",
    "lion": "All utilities are pooled, and you take turns to pick one. They pick first.",
    "cheetah": "You choose: pay them 2 gold, or let them draw 2 cards.",
}
