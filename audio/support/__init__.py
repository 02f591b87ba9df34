"""Plumbing that every layer shares: errors, the cache, downloads and HTTP."""
