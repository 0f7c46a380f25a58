# The jobs' environment under `--sdm conda`. lexiphy itself is linked in, so it is never stale.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - basemap-data==2.0.0
      - biopython==1.89
      - infomap==2.16.1
      - Jinja2==3.1.6
      - jsonschema==4.26.0
      - linse==0.1.0
      - matplotlib==3.11.2
      - numba==0.68.1
      - numpy==2.4.6
      - openpyxl==3.1.5
      - pandas==3.1.2
      - platformdirs==4.16.0
      - pooch==1.9.0
      - psutil==7.2.2
      - pycldf==2.2.0
      - pysem==1.3.0
      - python-calamine==0.12.0
      - PyYAML==6.0.5
      - scipy==1.17.1
