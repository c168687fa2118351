"""The Java side of a build. Nothing here is imported for a project that is native only."""
