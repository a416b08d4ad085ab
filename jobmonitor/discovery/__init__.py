"""From a pasted URL or a list of companies to sources in the config."""
