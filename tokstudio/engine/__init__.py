"""The jobs that a user asks for. It knows nothing of Qt."""
