"""The tabs under the token views."""
