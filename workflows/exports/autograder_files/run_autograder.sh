#!/usr/bin/env bash
# Gradescope copies this script from source/ to the folder above, and runs it there.
root="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
[ -d "$root/source" ] || root="$(dirname "$root")"

# Gradescope shows a failure when there is no results.json, so an earlier one must not remain.
mkdir -p "$root/results"
rm -f "$root/results/results.json"

cd "$root/source" && exec python3 -W ignore -m plyset.workflows.autograder gradescope "$root"
