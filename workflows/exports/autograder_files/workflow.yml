# Checks answers.json against paper.json on every push. plyset itself is in .plyset/.
name: plyset

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
      - name: Check the answers
        run: PYTHONPATH=.plyset python3 -W ignore -m plyset.workflows.autograder github paper.json
