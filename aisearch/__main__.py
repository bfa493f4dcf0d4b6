"""`python -m aisearch`, for a computer where pip's scripts are not on the PATH."""

from aisearch.cli import main

if __name__ == "__main__":
    main()
