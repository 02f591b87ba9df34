"""What each tool does to the world: as the user declares it, or as its name suggests."""

import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

from ..corpora.case import Role
from .text.claims import actions_named
from .text.gloss import gloss_of_name

ROLES: tuple[Role, ...] = ("commit", "handoff", "lookup")
"""The strictest first."""
ToolRoles = Mapping[Role, Sequence[str]]
"""Names or globs."""

_PERSON = (
    r"(a|an)?(live|human)?(agents?|human|operator|representative|rep|person|supervisor|manager|specialist|receptionist"
    r"|staff|flex|(phone)?number|phone|sip(uri)?)"
)
_DEPARTMENT = r"(support|sales|billing|\w*(department|team|desk|queue))"
# A bare `transfer`, and `transfer_to_` anything but a person or a line, may move money.
# Vapi's `handoff_to_billing` goes to another assistant, which carries on with the call.
_TRANSFERS = re.compile(
    r"(live|human)?(agent|human|operator|representative)|(live)?(agent|human)?(handoff|handover)(call|tool)?"
    r"|escalate|escalation|(agent|human)(transfer|escalation)|liveagenttransfer|siprefer|transfersipparticipant"
    r"|(warm|cold|blind|attended|bridge|sip|phone|call|telephony)transfer(call|tool)?|callforward(ing)?"
    r"|(transfer|forward|redirect|escalate)(the|phone|sip|telephony)?call(er)?(tool|to\w+)?"
    rf"|(transfer|transfercontact|speak|talk|escalate|handoff|handover|connect|route|forward)to{_PERSON}"
    rf"|(transfer|transfercontact|speak|talk|escalate|connect|route|forward)to{_DEPARTMENT}"
)
_CALL_CONTROL = re.compile(
    r"(end|terminate|disconnect)(the|phone)?(call|conversation|session|interaction)(tool)?|hangup(call)?"
    r"|(send|play)?dtmf(sounds)?|playkeypadtouchtone|pressdigit|skipturn|languagedetection|voicemaildetection"
    r"|querycorpus|agentswap|dialkeypad|leavevoicemail"
)
_READING_VERBS = frozenset(
    "get list find search lookup look fetch read query retrieve view show describe check is has verify validate "  # noqa: SIM905
    "authenticate identify calculate estimate quote track".split()
)
_SIGNS_OF_MORE = frozenset(("and", "or", "then", "in", "out", "checkin", "checkout"))
_CHECKS_THE_CALLER = re.compile(r"verif|auth|identif|validat|(check|confirm) (pin|passcode|password|otp|identity)")


def role_of(tool: str, roles: ToolRoles) -> Role | None:
    """The most exact entry decides, and between two that overlap, the stricter role.

    The platforms' own tools need no entry, and a bare `*` leaves them alone.
    """
    for spelling in (str, _snake_case):
        for role in ROLES:
            if spelling(tool) in map(spelling, roles.get(role, ())):
                return role
    built_in = _built_in_role(tool)
    found: list[tuple[Role, str]] = [
        (role, glob)
        for role in ROLES
        for glob in roles.get(role, ())
        if is_named(tool, glob) and not (built_in and glob == "*")
    ]
    for role, glob in found:
        if not any(is_named(other, glob) and not is_named(glob, other) for _, other in found):
            return role
    return built_in


def is_named(tool: str, entry: str) -> bool:
    """By a name or a glob, in any style: `get_*` names `getBalance`, and not `getaway`."""
    return tool == entry or fnmatchcase(tool, entry) or fnmatchcase(_snake_case(tool), _snake_case(entry))


def likely_role(tool: str, roles: ToolRoles) -> Role:
    """A tool with no role is taken for a commit unless its name says that it only reads, as `get_order` does."""
    words = words_of(tool)
    only_reads = words and words[0] in _READING_VERBS and _SIGNS_OF_MORE.isdisjoint(words)
    return role_of(tool, roles) or ("lookup" if only_reads else "commit")


def checks_the_caller(tool: str, roles: ToolRoles) -> bool:
    return role_of(tool, roles) != "commit" and bool(_CHECKS_THE_CALLER.match(" ".join(words_of(tool))))


def actions_of(tool: str) -> frozenset[str]:
    """The first word of its name that is an action decides, so `cancel_order` orders nothing."""
    words = words_of(tool)
    if "apply" in words:  # `apply_payment` pays.
        return actions_named(" ".join(words))
    return next(filter(None, map(actions_named, words)), frozenset())


def words_of(tool: str) -> list[str]:
    """`payBill`, `pay_bill` and `PAY-BILL` all give pay, bill. So does `pagar_factura`."""
    return gloss_of_name(re.findall(r"[^\W_]+", _snake_case(tool)))


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[-. ]", "_", name).lower()


def _built_in_role(tool: str) -> Role | None:
    key = "".join(words_of(tool))
    return "handoff" if _TRANSFERS.fullmatch(key) else "lookup" if _CALL_CONTROL.fullmatch(key) else None
