"""The default policy of examples/evaluate.py, as wordy as a language model."""

from evaluate import any_code_that_fits


def guess(rules, history, rng):
    code = " ".join(any_code_that_fits(rules, history, rng))
    earlier = "".join(
        f"Guess {turn['turn']}: {' '.join(turn['guess'])} had {turn['bul']} bul.\n"
        for turn in history
    )
    musing = f"{earlier}Could the code be {' '.join(rules['colors'][:4])}? Let me see. "
    return f"{musing * (10_000 // len(musing) + 1)}So: <guess>{code}</guess>"


def mumble(rules, history, rng):
    return "um"
