"""What a run read, set beside the stored content, just before its changes are planned."""
