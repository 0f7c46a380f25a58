import subprocess
import sys

CODE = """
import importlib, pkgutil, sys
sys.modules["resource"] = None
import lexiphy
for module in pkgutil.walk_packages(lexiphy.__path__, "lexiphy."):
    if module.name.startswith(("lexiphy.cli.", "lexiphy.studies.", "lexiphy.survey.")):
        importlib.import_module(module.name)
"""


def test_no_import_needs_the_module_resource_which_windows_lacks():
    subprocess.run([sys.executable, "-c", CODE], check=True)
