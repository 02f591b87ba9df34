"""The caller who knows some facts, listens to the agent and answers what is asked."""
