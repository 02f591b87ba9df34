"""The SNR at which a case breaks."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate


def breaking_snr_db(calls: Iterable[tuple[float, bool]]) -> float | None:
    """The highest SNR at which at least half of calls fail, given each call's SNR and whether it failed.

    A case can fail at 14 dB and pass at 8, so no single call marks the place. The closest curve that never rises with
    SNR is at a half or more up to the last SNR at which failures, counted from the lowest, lead passes by the most.
    """
    leads = Counter[float]()
    for snr_db, failed in calls:
        leads[snr_db] += 1 if failed else -1
    levels = sorted(leads)
    lead, level = max(zip(accumulate(leads[one] for one in levels), levels, strict=True), default=(0, None))
    return level if lead >= 0 else None
