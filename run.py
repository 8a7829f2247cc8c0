"""Set up a virtual environment beside this file, and run one of the project's commands in it.

python run.py example [TU zip, folder or name]
python run.py test [pytest options]
python run.py lint
python run.py docs
python run.py benchmark [words that select rows]
python run.py accuracy [--kernels ...] [--sets ...]
python run.py link-accuracy [auc | precision | time]
python run.py embedding-accuracy [sets] [--gensim]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# name: (the extra to install, Python's arguments for each step)
COMMANDS = {
    "example": ("", [[ROOT / "examples" / "classify_graphs.py"]]),
    "test": ("test", [["-m", "pytest", "-n", "2"]]),
    "lint": (
        "lint",
        [["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"]],
    ),
    "docs": ("docs", [["-m", "sphinx", "-q", "-W", "docs", "build/site"]]),
    "benchmark": ("peers", [["-m", "benchmarks"]]),
    "accuracy": ("", [["-m", "benchmarks.accuracy"]]),
    "link-accuracy": ("", [["-m", "benchmarks.link_accuracy"]]),
    "embedding-accuracy": ("peers", [["-m", "benchmarks.embedding_accuracy"]]),
}


def install(extra):
    stamp = ENVIRONMENT / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT} ...", flush=True)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True)
    project = f".[{extra}]" if extra else "."
    subprocess.run([PYTHON, "-m", "pip", "install", "-q", "-e", project], cwd=ROOT, check=True)
    stamp.write_text(wanted)


def main():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("skgraph needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in COMMANDS:
        sys.exit(__doc__)
    extra, steps = COMMANDS[sys.argv[1]]
    if "SKGRAPH_DATA" in os.environ:
        os.environ["SKGRAPH_DATA"] = os.path.abspath(os.environ["SKGRAPH_DATA"])
    folder = None if sys.argv[1] == "example" else ROOT  # the example takes relative paths
    try:
        install(extra)
        for step in steps:
            subprocess.run([PYTHON, *step, *sys.argv[2:]], cwd=folder, check=True)
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)


if __name__ == "__main__":
    main()
