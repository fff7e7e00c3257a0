"""The outcomes that a report can give, for one part, one question and one student."""

from typing import Literal, TypeAlias

Verdict: TypeAlias = Literal["correct", "partial", "wrong", "blank", "invalid", "pending", "error"]
"""`invalid` could not be read, `pending` waits for a person, and `error` is plyset's own fault."""

Check: TypeAlias = Literal["format", "verdict", "full"]
"""What a student may learn from their own paper: how it was read, a verdict too, or its marks."""

QuestionVerdict: TypeAlias = Literal["right", "not yet"]
"""All that a student is told about a whole question, while its marks are held back."""

Status: TypeAlias = Literal["graded", "missing", "unreadable", "conflict", "error"]
"""Only a student who is `graded` has a score."""
