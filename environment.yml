# conda env create -f environment.yml && conda activate basketlab && basketlab learn
name: basketlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - jupyterlab
  - numba
  - pip
  - pip:
      - --prefer-binary
      - -e .
