"""The accounting behind every spider. Nothing here is for a spider to call."""
