"""The helper library of the classification course: `import lecture_lib as ll`.

The public names are listed in `__init__.pyi`. Each is imported on first use, so a fit does not
wait for pandas or matplotlib.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
