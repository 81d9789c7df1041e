"""Chapter 4: ID3, C4.5 and CART, on one tree structure and one grower."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
