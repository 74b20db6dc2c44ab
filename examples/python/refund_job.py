"""Decides a refund of the kind `refund` with direct calls, and records what a person then decided."""

from collections.abc import Callable

from overrule import Case, Overrule


def review_refund(propose: Callable[[str], str], ask_person: Callable[[str], tuple[str, str]]) -> None:
    refund = Overrule().kind("refund")
    case = Case("A-1043", {"amount": 5000, "lateDeliveries": 3}, subject="customer-7")

    decision = propose(refund.recall(case).text)  # your model, with the lessons in its prompt
    check = refund.check(case, {"decision": decision})
    if check.stopped:
        decision, reason = ask_person(check.text)
        refund.record(case, decided={"decision": decision}, reason=reason, actor="staff-1", trace_id=check.trace_id)
