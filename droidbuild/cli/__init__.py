"""Click commands and terminal output; no logic."""
