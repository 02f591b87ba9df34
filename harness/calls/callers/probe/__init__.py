"""The caller of a case that expects an ending: a listening caller who takes no for an answer."""
