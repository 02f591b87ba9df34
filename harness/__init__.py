"""Running things. Names are imported on first use, since agents' worker processes and pytest load this package too."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # The names are in __init__.pyi.
