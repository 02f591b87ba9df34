"""From failed calls to weaknesses: what was misheard, across cases, how often, and what to do about it."""
