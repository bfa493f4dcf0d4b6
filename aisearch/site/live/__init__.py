"""The live course: the notebooks in JupyterLite, with a Python that runs in the browser."""
