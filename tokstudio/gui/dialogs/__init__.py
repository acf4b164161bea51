"""The dialogs that menus open."""
