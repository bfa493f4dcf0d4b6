"""Give each submitted notebook the name that nbgrader looks for. Run it before `autograde`.

A file such as `hw2_blind_search (1).ipynb` would get no marks. This copies it to the right name,
and lists the folders in which it cannot tell which file is meant.
"""

import shutil
from pathlib import Path

if __name__ == "__main__":
    for master in sorted(Path("source").glob("*/*.ipynb")):
        for folder in sorted(Path("submitted").glob(f"*/{master.parent.name}")):
            found = sorted(folder.glob("*.ipynb"))
            wanted = folder / master.name
            others = [path for path in found if path != wanted]
            if len(found) == 1 and others:
                shutil.copy2(others[0], wanted)
                print(f"{others[0]} -> {wanted.name}")
            elif not found or any(path.read_bytes() != found[0].read_bytes() for path in found):
                print(f"? {folder}: {[path.name for path in found]}")
