"""The journal that lets Robot NXT Control model in Siemens NX. Start it with run_journal.exe."""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

from nx_bridge.main import main  # noqa: E402

if __name__ == "__main__":
    main()
