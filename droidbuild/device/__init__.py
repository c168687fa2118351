"""Phones and emulators: choosing one, installing, and reading its log and its crashes."""
