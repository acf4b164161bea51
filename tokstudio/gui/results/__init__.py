"""The result area under the token views: its tabs, and the widgets that they use."""
