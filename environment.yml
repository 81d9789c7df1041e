# The environment on Binder. postBuild then installs the course itself, so that editing a chapter
# does not rebuild all this. tests/test_project.py holds this list to the one in pyproject.toml.
name: melonlab
channels:
  - conda-forge
dependencies:
  - python=3.12  # Binder reads ">=3.11" as 3.10
  - anywidget>=0.9
  - contourpy>=1.2
  - ipywidgets>=8.1
  - jinja2>=3.1
  - joblib>=1.4
  - jupyterlab>=4.3  # with matplotlib-base, half the size of jupyter with matplotlib
  - lazy-loader>=0.4
  - matplotlib-base>=3.9
  - nbval==0.11.0
  - numpy>=2.2
  - openpyxl>=3.1
  - pandas>=2.2
  - psutil>=5.9
  - scikit-learn>=1.9
  - scipy>=1.14
  - tqdm>=4.66
  - pip
  - pip:
      - chardet>=7.8
      - clevercsv>=0.8
      - resvg-py>=0.3
