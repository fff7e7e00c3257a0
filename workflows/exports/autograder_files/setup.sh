#!/usr/bin/env bash
# plyset and the libraries that it marks with are in this zip. They need only Python 3.10.
set -euo pipefail

command -v python3 >/dev/null || { apt-get update && apt-get install -y python3; }
python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' || {
  echo "plyset needs Python 3.10 or later. Choose Ubuntu 22.04 or later as the base image." >&2
  exit 1
}

cd "$(dirname "${BASH_SOURCE[0]}")"
python3 -m compileall -q plyset bs4
python3 -W ignore -c 'import plyset.workflows.autograder'
