"""Chapter 2: ways to split data, measures of performance, and tests that compare models."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
