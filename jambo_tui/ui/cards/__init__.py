"""Drawing cards and wares."""
