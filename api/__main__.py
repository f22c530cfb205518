"""`python -m adalyze` is the `adalyze` command."""

import sys
from importlib import import_module

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # `-m` has added the current directory, which belongs to the analysed project.
    # Imported dynamically, because the library does not depend on the tools.
    import_module("adalyze.tools.cli").main()
