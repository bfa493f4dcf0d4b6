c = get_config()  # noqa: F821 (nbgrader provides it)

# Unlike nbgrader's own stub, this lets a notebook run to its end before it is attempted.
c.ClearSolutions.code_stub = {"python": "...  # YOUR CODE HERE"}

# Seconds for one cell. The checks stop an endless function themselves; this is for other cells.
c.Execute.timeout = 60

# In any cell, exit() raises an error there, and does not end the kernel and so the later questions.
c.Execute.extra_arguments = [
    "--HistoryManager.hist_file=:memory:",
    "--IPKernelApp.code_to_run=get_ipython().ask_exit = __import__('sys').exit",
]
