"""Published tokenizers by name: presets and downloads."""
