"""Reading submissions, matching them to students, marks and reports. Private for now."""

__all__: list[str] = []
