"""What people look at. Private for now."""

__all__: list[str] = []
