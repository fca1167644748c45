#!/bin/sh
# Print the path of the Python to install with: the version in .python-version, which the viewer
# needs, or else a later one. Print nothing if there is neither.
# Usage: find_python.sh [PREFERRED_PYTHON]...
version=$(tr -d '[:space:]' < "$(dirname "$0")/../.python-version")
next_version="3.$((${version#3.} + 1))"

for operator in '==' '>'; do
  probe="import sys; sys.version_info[:2] $operator (3, ${version#3.}) and print(sys.executable)"
  # In the project's directory, pyenv's shims run only the version in .python-version.
  for directory in . /; do
    for python in "$@" "python$version" "python$next_version" python3 python; do
      if path=$(cd "$directory" && "$python" -c "$probe" 2>/dev/null) && [ -n "$path" ]; then
        echo "$path"
        exit
      fi
    done
  done
done
