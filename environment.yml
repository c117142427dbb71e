# binder/environment.yml is this file with another path to the kit; a test keeps them alike.
name: dos-edu
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget>=0.9.18,<0.12
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.6,<5
  - sympy>=1.14,<1.15
  - voila>=0.5.11,<0.6
  - pip
  - pip:
      - .
