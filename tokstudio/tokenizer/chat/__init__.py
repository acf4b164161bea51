"""Chat templates: choosing one, and rendering it within limits."""
