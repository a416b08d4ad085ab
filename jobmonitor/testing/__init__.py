"""Tools for testing a spider against mocks on loopback."""
