"""`nonce`: made-up words for a wug test."""
