"""From C/C++ sources and ML models to a signed Android APK that is known to load."""
