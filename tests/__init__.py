"""The tests mirror tokstudio/. reference/ and support/ hold shared helpers."""
