"""The scores that stay out of a gradebook until a person decides, because they may be false."""

from collections.abc import Sequence

from ..course.sets import Member
from ..solutions.phrases import listed
from .file_owners import Claim
from .mark_paper import mark
from .marks import Hold, StudentMark


def hold_on(
    marked: StudentMark, counting: Sequence[Claim], set_aside: Sequence[Claim]
) -> Hold | None:
    """Why a student's score, or their lack of one, cannot be trusted. None if it can.

    `set_aside` holds the files that do not count, though they are or may be the student's.
    """
    unseen = listed(c.submission.file for c in set_aside if not c.submission.is_paperwork)
    if marked.status == "missing":
        return Hold(f"{unseen} may be their work") if unseen else None
    if marked.status != "graded":
        return None
    files = listed(claim.submission.file for claim in counting)
    if any(claim.disputed for claim in counting):
        return Hold(f"{files} may be somebody else's")
    if have_different_senders(counting):
        return Hold(f"{files} come from different senders")
    if later := listed(c.submission.file for c in set_aside if _is_later_and_unread(c, counting)):
        return Hold(f"their later attempt, {later}, could not be read")
    if all(part.verdict == "blank" for part in marked.parts()):
        reason = f"{files} has no answer in it"
    elif any(claim.for_another_set for claim in counting):
        reason = f"{files} is for another set"
    else:
        return None
    if unseen:
        return Hold(f"{reason}, and their work may be in {unseen}")
    return Hold(reason, counts_as_missing=True)


def _is_later_and_unread(claim: Claim, counting: Sequence[Claim]) -> bool:
    file = claim.submission
    download = None if file.attempt or file.is_paperwork else claim.download
    return all(download and each.download and download.replaces(each.download) for each in counting)


def hold_for_replaced(
    member: Member, marked: StudentMark, counting: Sequence[Claim]
) -> Hold | None:
    """The hold on answers that name no paper, and do better on one that has been replaced."""
    if not member.replaced or marked.status != "graded" or counting[0].submission.paper:
        return None
    answers = counting[0].submission.answers or {}
    better = [p for p in member.replaced if (mark(p, answers).score or 0) > (marked.score or 0)]
    if not better:
        return None
    codes = listed((paper.fingerprint for paper in better), "or")
    return Hold(
        f"their answers name no paper, and score more on {codes}, which has been replaced",
        advice=f"Give the one that they had as `paper`. The latest is {member.paper.fingerprint}.",
    )


def hold_for_anonymous(unowned: Sequence[Claim]) -> Hold | None:
    """The hold on every missing student, if a file names nobody and its sender is hidden."""
    files = listed(
        claim.submission.file
        for claim in unowned
        if claim.download and not (claim.download.people or claim.submission.is_paperwork)
    )
    return Hold(f"{files} may be their work") if files else None


def have_different_senders(claims: Sequence[Claim]) -> bool:
    return len({c.download.number for c in claims if c.download and c.download.number}) > 1
