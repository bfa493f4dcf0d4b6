# conda env create -f environment.yml && conda activate aisearch
name: aisearch
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - networkx>=3.2
  - pip
  # pip adds the rest, since conda-forge lacks some of it (anywidget on Arm, the Chinese font).
  - pip:
      - .
