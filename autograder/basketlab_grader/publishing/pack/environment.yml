name: basketlab-student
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
      - .
