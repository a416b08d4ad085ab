"""Item pipelines. They stage their work on the run; the last one commits it whole."""
