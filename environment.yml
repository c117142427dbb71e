# binder/environment.yml is this file with another path to the kit; a test keeps them alike.
name: dos-edu
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget>=0.9.18,<0.12
  - chardet>=7.4.3,<8
  - ifaddr>=0.2,<0.3
  - ipython>=8.18
  - ipywidgets>=8.1,<9
  - jupyter_client>=8.10,<9
  - jupyter_core>=5.8
  - jupyter_server>=2.20,<3
  - jupyterlab>=4.6,<5
  - latex2mathml>=3.77,<4
  - markupsafe>=3,<4
  - mpmath>=1.3,<2
  - nbclient>=0.10
  - nbconvert-core>=7.16.6,<8
  - nbformat>=5.10
  - nbval>=0.11,<0.12
  - openpyxl>=3.1,<4
  - pygments>=2.19
  - pytest>=8
  - segno>=1.6,<2
  - sympy>=1.14,<1.15
  - tornado>=6.5,<7
  - traitlets>=5.14,<6
  - voila>=0.5.11,<0.6
  - pip
  - pip:
      - .
