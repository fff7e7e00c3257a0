"""The jobs that join the other parts. All files are read and written here. Private for now."""

__all__: list[str] = []
