"""What the cards' effects are built from: moving cards, wares and gold; auctions and drafts."""
